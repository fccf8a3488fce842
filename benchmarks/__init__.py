"""Scripts that measure the course. Run one as `python -m benchmarks.widgets`."""
