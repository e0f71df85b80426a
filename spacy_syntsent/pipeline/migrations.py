"""Migrate what `sentiment_rules` saved in each earlier format to the next."""

import tomllib
import warnings
from copy import deepcopy
from typing import Any

from .. import bundled
from ..sentiment.presets import find_preset
from ..sentiment.schema import problems

# The rules that format 1 did not have, and that need no new words of the grammar to fire.
_LATER_RULES = frozenset({"advice", "failure", "last_word", "pending"})
_FORMS = frozenset({"capitals", "diminutive", "elongation", "superlative"})


def from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    """It saved no weights, checked no grammar, and kept `disable_rules` only in the config."""
    then = tomllib.loads((bundled.DATA / "format_1_weights.toml").read_text("utf-8"))
    preset = data["sources"]["preset"]
    weights = {name: then[name] for name in find_preset(preset).weights if name in then}
    return {
        **data,
        "settings": data["sources"],
        "preset": preset,
        "disabled": sorted(find_preset(preset).names & _LATER_RULES),
        "weights": weights,
        "nouns": [],
        "spellings": [],
        "grammar": _usable(data["grammar"]),
    }


def _usable(table: dict[str, Any]) -> dict[str, Any]:
    """Without the items that had no effect then, and would be refused now."""
    usable = deepcopy(table)
    for (*parents, key), problem in problems(table):
        part = usable
        for parent in parents:
            part = part[parent]
        part.pop(key, None)
        path = ".".join([*parents, key])
        warnings.warn(f"the saved grammar's {path} is left out, as it {problem}", stacklevel=2)
    return usable


def from_format_2(data: dict[str, Any]) -> dict[str, Any]:
    """It had rules that are gone, and lacked `boilerplate`, which needs no words of the grammar."""
    preset = find_preset(data["preset"])
    classes = data["grammar"].get("classes", {})
    classes = {**classes, "source_marker": classes.get("complement_marker", [])}  # once one class
    weights = {key: value for key, value in data["weights"].items() if key in preset.weights}
    # These were rules of their own, and are now weights of `forms`.
    weights |= dict.fromkeys(_FORMS.intersection(data["disabled"], preset.weights), 1.0)
    disabled = sorted(preset.names & {*data["disabled"], "boilerplate"})
    grammar = {**data["grammar"], "classes": classes}
    return {**data, "grammar": grammar, "weights": weights, "disabled": disabled}
