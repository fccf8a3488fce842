"""Showing the rows behind a number: messages and images."""

import re
from collections.abc import Sequence

import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import display
from numpy.typing import ArrayLike


def show_messages(rows: pd.DataFrame, n: int = 5) -> None:
    """Show the first `n` messages in full, passing over those with offensive language."""
    if "safe_to_show" in rows:
        rows = rows[rows.safe_to_show]
    shown = rows.drop(columns=["safe_to_show", "is_spam"], errors="ignore").head(n)
    # The two classes stop a pair of dollar signs from being typeset as mathematics.
    table = shown.to_html(float_format="{:.2f}".format, classes="tex2jax_ignore mathjax_ignore")
    table = re.sub("<(t[dh])>", r'<\1 style="text-align: left">', table)
    text = shown.to_csv(sep="\t", float_format="%.2f", lineterminator="\n")
    display({"text/html": table, "text/plain": text}, raw=True)


def plot_images(images: Sequence[ArrayLike], captions: Sequence[str], *, title: str) -> None:
    """Small grey images in a row, each over its caption."""
    size = (max(6, 1.1 * len(images)), 1.8)
    figure, axes = plt.subplots(1, len(images), figsize=size, squeeze=False)
    for ax, image, caption in zip(axes.flat, images, captions, strict=True):
        ax.imshow(image, cmap="gray_r")
        ax.set(xticks=[], yticks=[], xlabel=caption)
        ax.spines[:].set(visible=True, color="#cccccc")
    figure.suptitle(title)
