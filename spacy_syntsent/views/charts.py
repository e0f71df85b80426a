"""Charts, as the data that Plotly draws, and the pages that hold them."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from ..learning.metrics import Estimate
from ..sentiment.scale import LABELS
from .style import NEGATIVE, NEUTRAL, POSITIVE, colour, templates

Chart = dict[str, Any]
_COLOURS = NEGATIVE, NEUTRAL, POSITIVE
_PATTERNS = "/", "", ""


def page(template: str, charts: dict[str, Chart], **values: Any) -> str:
    """A page that needs nothing from the network."""
    return templates.get_template(template).render(
        charts=charts, library=Markup(get_plotlyjs()), **values
    )


def _chart(data: list[dict], x: dict, y: dict, **layout: Any) -> Chart:
    axis = {
        "automargin": True,
        "fixedrange": True,
        "gridcolor": "#e5e7eb",
        "zerolinecolor": "#9ca3af",
    }
    base = {
        "height": 300,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "font": {"family": "system-ui, sans-serif", "size": 13},
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
    }
    return {"data": data, "layout": {**base, "xaxis": axis | x, "yaxis": axis | y, **layout}}


def histogram(
    edges: np.ndarray, counts: np.ndarray, title: str = "Polarity", **layout: Any
) -> Chart:
    """`counts` has a row for each label."""
    middles = ((edges[:-1] + edges[1:]) / 2).round(4).tolist()
    data = [
        {
            "type": "bar",
            "name": label,
            "x": middles,
            "y": row.tolist(),
            "marker": {"color": shade, "pattern": {"shape": shape, "solidity": 0.8}},
        }
        for label, row, shade, shape in zip(LABELS, counts, _COLOURS, _PATTERNS, strict=True)
    ]
    return _chart(
        data,
        {"title": {"text": title}},
        {"title": {"text": "Texts"}, "dtick": 1 if counts.sum(axis=0).max() < 6 else None},
        **{"barmode": "stack", "bargap": 0.08, **layout},
    )


def scores_by_class(
    scores: np.ndarray, classes: np.ndarray, band: Sequence[float], marks: Sequence[float]
) -> Chart:
    edges = np.histogram_bin_edges(scores, 40)
    counts = np.stack(
        [np.histogram(scores[classes == place], edges)[0] for place in range(len(LABELS))]
    )
    tall = {"yref": "paper", "y0": 0, "y1": 1}
    shapes = [
        {
            "type": "rect",
            "x0": band[0],
            "x1": band[1],
            "fillcolor": "#6b728033",
            "line": {"width": 1},
            "layer": "below",
            **tall,
        }
    ]
    shapes += [
        {"type": "line", "x0": x, "x1": x, "line": {"dash": "dot", "width": 1}, **tall}
        for x in marks
    ]
    return histogram(edges, counts, "Score", barmode="group", shapes=shapes, height=420)


def intervals(groups: Sequence[tuple[str, int, Estimate]]) -> Chart:
    estimates = [estimate for _, _, estimate in groups]
    # Plotly reads tags and entities in a label.
    names = [
        escape(name if len(name) <= 24 else f"{name[:23]}…", quote=False) for name, _, _ in groups
    ]
    errors = {
        "array": [e.high - e.value for e in estimates],
        "arrayminus": [e.value - e.low for e in estimates],
    }
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": [round(e.value, 3) for e in estimates],
        "y": list(range(len(groups))),
        "marker": {"size": 10, "color": [colour(e.value) for e in estimates]},
        "error_x": {**errors, "color": NEUTRAL},
        "hoverinfo": "x",
    }
    y = {
        "tickvals": trace["y"],
        "ticktext": names,
        "range": [len(groups) - 0.5, -0.5],
        "zeroline": False,
    }
    return _chart(
        [trace],
        {"title": {"text": "Mean polarity"}, "rangemode": "tozero"},
        y,
        height=100 + 30 * len(groups),
    )


def trend(periods: Sequence[tuple[str, int, Estimate]], period: str) -> Chart:
    ticks = {"day": "%-d %b %Y", "week": "%-d %b %Y", "year": "%Y"}.get(period, "%b %Y")
    line: dict[str, Any] = {
        "type": "scatter",
        "x": [start for start, _, _ in periods],
        "mode": "lines",
        "line": {"width": 0},
        "hoverinfo": "skip",
    }
    data = [
        {**line, "y": [e.low for _, _, e in periods]},
        {**line, "y": [e.high for _, _, e in periods], "fill": "tonexty", "fillcolor": "#0072b226"},
        {
            **line,
            "y": [round(e.value, 3) for _, _, e in periods],
            "text": [f"{count:,} texts" for _, count, _ in periods],
            "mode": "lines+markers",
            "line": {"color": POSITIVE},
            "hoverinfo": "x+y+text",
        },
    ]
    return _chart(
        data,
        {"type": "date", "tickvals": line["x"][:: 1 + len(periods) // 6], "tickformat": ticks},
        {"title": {"text": "Mean polarity"}, "rangemode": "tozero"},
        showlegend=False,
    )
