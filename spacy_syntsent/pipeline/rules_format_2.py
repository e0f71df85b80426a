"""Migrate `sentiment_rules` from stored format 2, which had rules that are gone."""

from typing import Any

from ..sentiment.presets import find_preset

_FORMS = frozenset({"capitals", "diminutive", "elongation", "superlative"})


def migrate(data: dict[str, Any]) -> dict[str, Any]:
    """It had no `boilerplate` either, which finds some without any words of the grammar."""
    preset = find_preset(data["preset"])
    classes = data["grammar"].get("classes", {})
    classes = {**classes, "source_marker": classes.get("complement_marker", [])}  # once one class
    weights = {key: value for key, value in data["weights"].items() if key in preset.weights}
    # These were rules of their own, and are now weights of `forms`.
    weights |= dict.fromkeys(_FORMS.intersection(data["disabled"], preset.weights), 1.0)
    return {
        **data,
        "grammar": {**data["grammar"], "classes": classes},
        "weights": weights,
        "disabled": sorted(preset.names & {*data["disabled"], "boilerplate"}),
    }
