"""Migrate `sentiment_rules` from stored format 1, which saved no weights and checked no grammar."""

import warnings
from copy import deepcopy
from typing import Any

from ..sentiment.presets import find_preset
from ..sentiment.schema import problems

# The weights of that release, so that a pipeline that was fitted under them keeps its scores.
_WEIGHTS = {
    "clear": 0.2,
    "high_praise": 0.4,
    "opposite_intensifier": 1.3,
    "less_bad": 1 / 3,
    "hashtag": 1.0,
    "superlative": 1.25,
    "diminutive": 0.85,
    "elongation": 1.25,
    "excess": -0.4,
    "enough": 0.25,
    "prevailing": 0.35,
    "negation": -1.2,
    "negation_limit": 0.65,
    "litotes": -0.4,
    "no_problems": -0.6,
    "distant_litotes": -0.05,
    "litotes_limit": 0.28,
    "negated_intensifier": 0.8,
    "negative_stress": 1.3,
    "peak": 1.5,
    "absence": -0.3,
    "unlisted_absence": -0.3,
    "denial": -0.11,
    "wish": -0.45,
    "bare_wish": 0.0,
    "hope": 0.0,
    "hoped_event": 0.0,
    "forecast": 0.0,
    "dashed": 0.0,
    "condition": 0.4,
    "conditional_event": 0.4,
    "modal": 0.3,
    "modal_trouble": 0.3,
    "counterfactual": -0.5,
    "averted": -0.15,
    "comparison": -1.1,
    "question": 0.15,
    "question_complaint": 0.9,
    "asked_trouble": 0.9,
    "asked_opinion": 0.9,
    "relief": -0.6,
    "relief_limit": 0.28,
    "before_contrast": 0.4,
    "after_contrast": 1.1,
    "concession": 0.3,
    "afterthought": 0.65,
    "capitals": 1.15,
    "exclamation": 1.15,
    "damping": 0.6,
    "damping_limit": 0.3,
}

# The rules that it did not have, and that need no new words of the grammar to fire.
_LATER_RULES = frozenset({"advice", "failure", "last_word", "pending"})


def migrate(data: dict[str, Any]) -> dict[str, Any]:
    """`disable_rules` was kept only in the pipeline's config."""
    preset = data["sources"]["preset"]
    weights = {name: _WEIGHTS[name] for name in find_preset(preset).weights if name in _WEIGHTS}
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
