"""How values look. Colour-blind readers can tell blue from orange, and each has its sign."""

import math
from collections.abc import Sequence

from ..results.explanation import ExplainedStep

POSITIVE, NEUTRAL, NEGATIVE, SHIFTER = "#0072b2", "#6b7280", "#c44e00", "#7b3294"
INK = "#1c2430"


def colour(value: float) -> str:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else NEUTRAL


def tint(value: float) -> str:
    """A background for dark text, which deepens with the value."""
    return f"{colour(value)}{int(255 * (0.1 + 0.3 * min(abs(value), 1))):02x}"


def signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−") if round(value, 2) else "0.00"


def apportioned(values: Sequence[float], units: int) -> list[int]:
    """Round values to so many units to 1, so that they add up to their rounded sum."""
    parts = [math.floor(value * units) for value in values]
    by_remainder = sorted(range(len(parts)), key=lambda i: parts[i] - values[i] * units)
    for i in by_remainder[: round(sum(values) * units) - sum(parts)]:
        parts[i] += 1
    return parts


def rule_name(rule: str) -> str:
    return rule.replace("_", " ")


def describe_step(step: ExplainedStep) -> str:
    words = " ".join(token.text for token in step.tokens)
    return f"{rule_name(step.rule)}{f' “{words}”' if words else ''} {signed(step.after)}"
