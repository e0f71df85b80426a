"""Group a file's claims into problems, such as "can't log in", and its praise likewise."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from statistics import geometric_mean

import numpy as np
import pandas as pd

from ..spelling import fold
from .claims import DENIED, FAIL, MISSING, VAGUE, Claim, alone_faults
from .records import COMPLAINT
from .tally import Tally, most_usual

# Two words are a subject of their own where they come together so often, and in this share of the
# uses of the commoner. With the greater share, they stand for a word's other uses too.
_LEAST_PAIRED, _PAIR_SHARE, _MAIN_SHARE = 4, 0.12, 0.5
_FAILING_SHARE = 0.4  # of the complaints about a thing
_PART_WEIGHT = 0.06  # for a name, of words that say only a part of their claim

Key = tuple[int, str, tuple[str, ...]]  # a label, a fault, and the words for what has it


def group_claims(tally: Tally) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give the items of a tally's opinions, each with the `code` of its point, and those points.

    A point is a problem or a kind of praise. It has a `name`, a `label`, and may be `vague`.
    """
    opinions, claims = tally.frame("opinion", "text", "topic", "claim", "wording"), [*tally.claims]
    opinions = opinions.join(pd.DataFrame([*tally.wordings], columns=["words", "whole"]), "wording")
    keys = _keys(claims, np.bincount(opinions.drop_duplicates(["text", "claim"]).claim).tolist())
    codes = {key: code for code, key in enumerate(sorted(set(keys)))}
    opinions["code"] = np.array([codes[key] for key in keys], int)[opinions.claim]
    # Words that say no more than the key name it best: "can't order", and not "can't order fries".
    pairs = zip(claims, keys, strict=True)
    extras = np.array([len({"", *claim} ^ {"", key[1], *key[2]}) for (_, claim), key in pairs])
    points = pd.DataFrame([*codes], columns=["label", "fault", "things"]).astype({"label": int})
    points["name"] = names_of(opinions.assign(weight=0.2 ** extras[opinions.claim]))
    sizes, is_plain = opinions.groupby("code").text.nunique(), points.fault == VAGUE
    # "Terrible room" is vague beside "dirty room", but "poor service" may be all that is said.
    largest = (sizes * ~is_plain).groupby([points.label, points.things]).transform("max")
    is_bare = (points.things.map(len) == 0) & points.fault.isin([VAGUE, FAIL, MISSING])
    return opinions, points.assign(vague=is_bare | (is_plain & (largest >= sizes)))


def names_of(opinions: pd.DataFrame) -> pd.Series:
    """Name each `code` by words that weigh much among its rows, and that the other rows use."""
    rows = opinions.drop_duplicates(["text", "code", "words"])
    weights = rows.weight.where(rows.whole.astype(bool), rows.weight * _PART_WEIGHT)
    forms, names = defaultdict[int, dict[str, float]](dict), {}
    for (code, words), weight in weights.groupby([rows.code, rows.words]).sum().items():
        forms[code][words] = float(f"{weight:.6g}")
    for code, some in forms.items():
        uses: Counter[str] = Counter()
        for form, weight in some.items():
            uses.update(dict.fromkeys(form.split(), weight))
        merits = {f: n * geometric_mean([uses[w] for w in f.split()]) for f, n in some.items()}
        names[code] = with_accents(most_usual(merits), some)
    return pd.Series(names, dtype=object)


def with_accents(name: str, forms: Iterable[str]) -> str:
    """Prefer "antipático" to "antipatico", and "can't" to "cant"."""
    bare = fold(name).replace("'", "")
    same = (form for form in forms if 0 <= len(form) - len(name) <= 1)
    same = (form for form in same if fold(form).replace("'", "") == bare)
    return max(same, key=lambda form: (len(form.encode()), form))


def _keys(claims: list[tuple[int, Claim]], uses: list[int]) -> list[Key]:
    """Give each claim the key that it shares with those near it. `uses` counts each one's texts."""
    counts: Counter[Key] = Counter()
    for (label, claim), count in zip(claims, uses, strict=True):
        for words in set(_subjects(claim)):
            counts[label, claim.fault, words] += count
    keys, sizes, known = [], Counter[Key](), set(claims)
    for (label, claim), count in zip(claims, uses, strict=True):
        choices = [(label, claim.fault, words) for words in _subjects(claim)]
        best = max((key for key in choices if len(key[2]) < 2), key=counts.__getitem__)
        least = max(_LEAST_PAIRED, _PAIR_SHARE * counts[best])
        if claim.verb and (label, Claim(claim.fault, claim.noun)) in known:
            least = 1  # "can't track my order" is not "can't order"
        keys.append(next((k for k in choices if len(k[2]) == 2 and counts[k] >= least), best))
        sizes[keys[-1]] += count
    merged: dict[Key, Key] = {}
    totals: Counter[tuple[str, ...]] = Counter()
    for label, fault, words in sorted(sizes, key=lambda key: (sizes[key], key)):
        totals[words] += sizes[label, fault, words] * (label == COMPLAINT)
        for single in ((label, fault, (word,)) for word in words if len(words) == 2):
            if sizes[label, fault, words] >= _MAIN_SHARE * counts[single]:
                merged[single] = label, fault, words
    # Of a thing that mostly fails, "terrible wifi" and "no wifi" are that problem too.
    for label, fault, words in sizes:
        failing = COMPLAINT, FAIL, words
        is_main = words and label == COMPLAINT and sizes[failing] >= _FAILING_SHARE * totals[words]
        if is_main and (fault in (VAGUE, MISSING) or fault.startswith(DENIED)):
            merged[label, fault, words] = merged.get(failing, failing)
    return [merged.get(key, key) for key in keys]


def _subjects(claim: Claim) -> Iterator[tuple[str, ...]]:
    """Yield what a claim may be about: pairs of its words, and then its noun or its verb."""
    _, verb, noun, modifier = Claim("") if claim.fault in alone_faults() else claim
    yield from (tuple(sorted((noun, other))) for other in (modifier, verb) if noun and other)
    yield from ((word,) for word in (noun, verb) if word) if noun or verb else [()]
