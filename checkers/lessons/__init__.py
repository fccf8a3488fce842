"""One module per lesson, named `lesson_NN`, with a `TITLE` and a list of `EXERCISES`."""
