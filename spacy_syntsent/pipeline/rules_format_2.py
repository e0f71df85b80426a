"""Migrate `sentiment_rules` from stored format 2."""

from typing import Any


def migrate(data: dict[str, Any]) -> dict[str, Any]:
    return data
