"""The two spam filters that the lessons evaluate. Both take raw text, and come unfitted."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer


def spam_features(texts: Iterable[str]) -> pd.DataFrame:
    """The five things that the first filter knows about a message."""
    text = pd.Series(list(texts), dtype=str)
    return pd.DataFrame(
        {
            "log_length": np.log1p(text.str.len()),
            "log_capitals": np.log1p(text.str.count("[A-Z]")),
            "exclamations": text.str.count("!"),
            "has_pound": text.str.contains("£").astype(int),
            "has_free": text.str.contains("free", case=False).astype(int),
        }
    )


def first_filter() -> Pipeline:
    """Logistic regression on `spam_features`: simple enough to make both kinds of error."""
    return make_pipeline(FunctionTransformer(spam_features), _logistic_regression())


def tfidf_filter() -> Pipeline:
    """Logistic regression on the words of the message, weighted by TF-IDF."""
    return make_pipeline(TfidfVectorizer(), _logistic_regression())


def _logistic_regression() -> LogisticRegression:
    # Solved tightly, so that every machine gets the scores that the lessons quote.
    return LogisticRegression(solver="newton-cg", tol=1e-8)
