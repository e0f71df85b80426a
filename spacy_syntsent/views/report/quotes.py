"""Pack the texts that a page holds, with their terms and the places of their mentions."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from ..phrases import Phrases
from .digest import Account
from .ledger import Codes
from .packing import pack
from .sample import Kept


def pack_texts(texts: Sequence[Kept], phrases: Phrases) -> str:
    """Places are stored as steps from the one before, where they run in order."""
    columns: dict[str, array] = defaultdict(partial(array, "i"))
    accounts, last_place = Codes[Account](), 0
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
        for talk in digest.talks:
            columns["mention_at"].append(at(talk.at))
            columns["name_step"].append(at(talk.name[0]) - at(talk.at))
            columns["name_length"].append(at(talk.name[1]) - at(talk.name[0]))
            columns["said_step"].extend(at(said.at) - at(talk.at) for said in talk.said)
    rules = {rule for _, steps in accounts for rule, _, _ in steps}
    values = {
        "all": "\n".join(kept.digest.text for kept in texts),
        "ids": [kept.id for kept in texts],
        "accounts": list(accounts),
        "rules": {rule: phrases.rule(rule) for rule in sorted(rules)},
    }
    return pack(values, columns)


def _in_utf16(text: str) -> Callable[[int], int]:
    """JavaScript counts a character such as an emoji as two."""
    if text.isascii() or max(text) <= "\uffff":
        return int
    wide = [place for place, char in enumerate(text) if char > "\uffff"]
    return lambda place: place + bisect_left(wide, place)
