"""Pack the texts that a page holds, with their terms and the places of their mentions."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from ...by_topic.tally import Codes, Columns
from ..phrases import Phrases
from .digest import Account
from .packing import pack
from .sample import Kept


def pack_texts(texts: Sequence[Kept], phrases: Phrases) -> str:
    """Pack them with each place as a step from the one before, where places run in order."""
    columns, accounts, last_place = Columns(), Codes[Account](), 0
    for place, _, digest in texts:
        at = _in_utf16(digest.text)
        columns["place"].append(place - last_place)
        last_place = place
        columns["length"].append(at(len(digest.text)))
        starts = [0, *map(at, digest.sentence_starts)]
        columns["sentences"].append(len(starts) - 1)
        columns["sentence_step"].extend(map(int.__sub__, starts[1:], starts))
        columns["marks"].append(len(digest.marks))
        done = 0
        for start, stop, lead, share, account in digest.marks:
            columns["mark_step"].append(at(start) - done)
            columns["mark_length"].append(at(stop) - at(start))
            columns["mark_lead"].append(at(start) - at(start - lead))
            columns["mark_share"].append(share)
            columns["mark_account"].append(accounts[account])
            done = at(start)
        for origin, start, stop in digest.names:
            columns["mention_at"].append(at(origin))
            columns["name_step"].append(at(start) - at(origin))
            columns["name_length"].append(at(stop) - at(start))
        columns["opinion_at"].extend(map(at, digest.opinion_places))
    rules = {rule for _, steps in accounts for rule, _, _ in steps}
    values = {
        "all": "\n".join(kept.digest.text for kept in texts),
        "ids": [kept.id for kept in texts],
        "accounts": list(accounts),
        "rules": {rule: phrases.rule(rule) for rule in sorted(rules)},
    }
    return pack(values, columns)


def _in_utf16(text: str) -> Callable[[int], int]:
    """Convert places for JavaScript, which counts a character such as an emoji as two."""
    if text.isascii() or max(text) <= "\uffff":
        return int
    wide = [place for place, char in enumerate(text) if char > "\uffff"]
    return lambda place: place + bisect_left(wide, place)
