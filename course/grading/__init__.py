"""From a class's notebooks to grades and reports. `grade.py` shows the steps in order."""
