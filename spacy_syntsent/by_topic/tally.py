"""The one count of what a table's texts say, for the summary and the report alike."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from functools import partial
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from .claims import Claim
from .records import TextRecord

if TYPE_CHECKING:
    import pandas as pd

K = TypeVar("K", bound=Hashable)

NO_CODE = -1
_LONGEST_QUOTE = 300  # characters
_MOST_QUOTES = 50_000  # past which a claim is quoted only the second and third time that it comes


class Codes(dict[K, int]):
    """A dict that numbers its keys as they come."""

    def __missing__(self, key: K) -> int:
        self[key] = code = len(self)
        return code


class Columns(defaultdict[str, array]):
    """Columns of whole numbers, by name. A name starts with what its column has an item for."""

    def __init__(self, *names: str) -> None:
        super().__init__(partial(array, "i"), {name: array("i") for name in names})

    def owners(self, name: str) -> np.ndarray:
        """From a column of counts, give the place of the owner of each thing that is counted."""
        return np.repeat(np.arange(len(self[name])), self[name])


class Tally:
    """A few numbers for each text, mention and opinion, from which any count can be made.

    `text_mentions` says how many mentions each text has, and so on, so that the items of each lie
    together. An opinion has an item for each of its topics, or else one with NO_CODE.
    """

    def __init__(self) -> None:
        self.columns = Columns()
        self.topics, self.nouns = Codes[str](), Codes[str]()
        self.claims = Codes[tuple[int, Claim]]()  # by label too
        self.wordings = Codes[tuple[str, bool]]()  # by their words, and whether those are whole
        self.quotes: dict[int, str] = {}  # by the item of an opinion
        self._uses: Counter[tuple[Hashable, int]] = Counter()

    def add(self, record: TextRecord, group: Hashable = ()) -> None:
        """Count the next text. Each `group` gets quotes of its own."""
        columns, (label, mentions, opinions) = self.columns, record
        columns["text_label"].append(label)
        columns["text_mentions"].append(len(mentions))
        columns["mention_topic"].extend([self.topics[mention.topic] for mention in mentions])
        columns["mention_label"].extend([mention.label for mention in mentions])
        columns["text_opinions"].append(sum([len(opinion.topics) or 1 for opinion in opinions]))
        for label, claim, words, is_whole, topics, _, quote, nouns in opinions:
            self._uses[group, (code := self.claims[label, claim])] += 1
            quote = quote[:_LONGEST_QUOTE] + "…" * (len(quote) > _LONGEST_QUOTE)
            for topic in [self.topics[name] for name in topics] or [NO_CODE]:
                if len(self.quotes) < _MOST_QUOTES or self._uses[group, code] in (2, 3):
                    self.quotes[len(columns["opinion_topic"])] = quote
                columns["opinion_topic"].append(topic)
                columns["opinion_claim"].append(code)
                columns["opinion_wording"].append(self.wordings[words, is_whole])
                columns["opinion_nouns"].append(len(nouns))
                columns["noun_code"].extend([self.nouns[noun] for noun in nouns])

    def frame(self, item: str, owner: str, *names: str) -> "pd.DataFrame":
        """Give some columns of a kind of item, such as "mention", with the place of its owner."""
        import pandas as pd  # a job that only scores starts a third of a second sooner without it

        cells = {name: np.asarray(self.columns[f"{item}_{name}"], int) for name in names}
        return pd.DataFrame(cells | {owner: self.columns.owners(f"{owner}_{item}s")})


def most_usual(forms: Mapping[str, float]) -> str:
    """Choose the commonest of some forms, and of equally common ones the shortest."""
    return min(forms, key=lambda form: (-forms[form], len(form), form))
