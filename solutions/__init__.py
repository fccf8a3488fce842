"""The worked exercises. Installed as `checkers.solutions`."""
