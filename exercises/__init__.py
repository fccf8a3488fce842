"""The exercises, generated from the solutions. Installed as `course.exercises`."""
