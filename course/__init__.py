"""The command line: start, release, grade, and the tools for writing lessons."""
