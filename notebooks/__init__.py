"""The lessons. Installed as `course.notebooks`."""
