#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
umask 022
export DEBIAN_FRONTEND=noninteractive

# The course needs Python 3.11 or newer. Ubuntu 22.04 has 3.10, and offers 3.11 beside it.
python=python3
/usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
apt-get update
apt-get install --yes --no-install-recommends "$python" "$python-venv" libseccomp2

"/usr/bin/$python" -m venv /autograder/venv
/autograder/venv/bin/python -m pip install --no-cache-dir /autograder/source/course

# Build Matplotlib's list of fonts now, and not for every submission.
MPLCONFIGDIR=/autograder/venv/matplotlib /autograder/venv/bin/python -c 'import matplotlib.pyplot'
