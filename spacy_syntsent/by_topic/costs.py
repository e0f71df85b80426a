"""Estimate what complaints cost in ratings. It is an association, and no proof of a cause."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.linalg import pinvh

from ..results.metrics import Z


def losses(complaints: pd.DataFrame, texts: pd.DataFrame, ratings: np.ndarray) -> pd.DataFrame:
    """Give, by `group` and `subject`, what the mean rating loses, and its 95% interval.

    Both tables have a `group` and a `row`, and `ratings` is NaN where a row has none.
    """
    complaints, texts = (rows[~np.isnan(ratings[rows.row])] for rows in (complaints, texts))
    sizes = texts.groupby("group").row.nunique()
    share = complaints.groupby(["group", "subject"]).row.nunique().div(sizes, level="group")
    drops = _drops(complaints, np.unique(texts.row), ratings).reindex(share.index, level="subject")
    variance = share**2 * drops.variance + drops.stars**2 * (share - share**2).div(sizes, level=0)
    lost, margin = drops.stars * share, Z * np.sqrt(variance)
    return pd.DataFrame({"": lost, "_low": lost - margin, "_high": lost + margin}).round(3) + 0.0


def _drops(complaints: pd.DataFrame, rated: np.ndarray, ratings: np.ndarray) -> pd.DataFrame:
    """Fit a rating's drop with each subject by least squares, so each holds the others fixed."""
    pairs = complaints[["row", "subject"]].drop_duplicates()
    names, columns = np.unique(pairs.subject, return_inverse=True)
    places = np.searchsorted(rated, pairs.row), columns
    marks = sparse.csr_array((np.ones(len(pairs)), places), (len(rated), len(names)))
    x, y = sparse.hstack([marks, np.ones((len(rated), 1))], "csr"), ratings[rated]
    y = y - y.sum() / max(len(y), 1)
    inverse, rank = pinvh((x.T @ x).toarray(), return_rank=True)
    slopes = inverse @ (x.T @ y)
    squares = (y - x @ slopes) ** 2 * len(y) / max(len(y) - rank, 1)
    # White's variances, which are too small for a rare subject: there the ordinary ones are used.
    white = inverse @ (x.T @ x.multiply(squares[:, None])).toarray() @ inverse
    variances = np.maximum(np.diag(white), np.diag(inverse) * squares.sum() / max(len(y), 1))
    drops = pd.DataFrame({"stars": -slopes[:-1], "variance": variances[:-1]}, names)
    return drops if len(y) > rank else drops * np.nan
