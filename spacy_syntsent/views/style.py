"""How values look. Colour-blind readers can tell blue from orange, and each has its sign."""

import math
from collections.abc import Sequence

POSITIVE, NEUTRAL, NEGATIVE, SHIFTER = "#0072b2", "#6b7280", "#c44e00", "#7b3294"
INK = "#1c2430"


def colour(value: float) -> str:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else NEUTRAL


def tint(value: float) -> str:
    """A background for dark text, which deepens with the value."""
    return f"{colour(value)}{int(255 * (0.1 + 0.3 * min(abs(value), 1))):02x}"


def apportioned(values: Sequence[float], units: int) -> list[int]:
    """Round values to so many units to 1, so that they add up to their rounded sum."""
    parts = [math.floor(value * units) for value in values]
    by_remainder = sorted(range(len(parts)), key=lambda i: parts[i] - values[i] * units)
    for i in by_remainder[: round(sum(values) * units) - sum(parts)]:
        parts[i] += 1
    return parts
