"""The most that a file may hold in one place, so that a small file cannot fill the memory."""

from ..errors import InputError

LONGEST_ROW = 10_000_000  # characters, and so the most in a cell
DEEPEST = 100  # levels of lists and objects in JSON


def too_long(place: str) -> InputError:
    return InputError(f"{place}: a row or a cell has more than {LONGEST_ROW:,} characters")
