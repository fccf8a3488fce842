import pytest

from helpers import load_predictions


@pytest.fixture
def load(tmp_path):
    """Save text as a file, with " / " for a line break, and load it."""

    def save_and_load(text, **options):
        path = tmp_path / "mine.csv"
        path.write_bytes(text.replace(" / ", "\n").encode("utf-8"))
        return load_predictions(path, **options)

    return save_and_load
