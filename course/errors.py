class CourseError(Exception):
    """A problem that the user can fix. The command line shows its message without a traceback."""
