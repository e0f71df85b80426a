"""More and less of what is wanted or not."""

from collections.abc import Iterator
from itertools import chain

from ..rule import CLEAR, rule
from ..sentence import Sentence
from ..terms import Trigger

_NEAR = 4


@rule(
    "amount",
    triggers="up down",
    roles="size than",
    classes="cause direction indefinite measure more percent quantity",
    weights={"amount": 0.35, "bare_trend": 0.3, **CLEAR},
)
def weigh_amounts(sentence: Sentence) -> None:
    """An amount is good or bad by its noun: "the price is low", "profits fell", "fewer ads"."""
    measured: set[int | None] = set()
    for sign, role in ((1, "up"), (-1, "down")):
        for trigger in sentence.with_role(role):
            if not _is_an_amount(sentence, trigger, sign):
                continue
            noun, wanted = _measured(sentence, trigger)
            weight = "amount"
            if noun is None and _has_figure(sentence, trigger):
                wanted, weight = 1, "bare_trend"  # "Acme falls 4%"
            elif noun in measured:
                continue
            if wanted:
                measured.add(noun)
                for node in _parts(sentence, trigger, noun):
                    sentence.terms.pop(node, None)
                _give(sentence, trigger, noun, sign * wanted * sentence.weights[weight])


def _parts(sentence: Sentence, trigger: Trigger, noun: int | None) -> Iterator[int]:
    """The words whose values an amount replaces: "violent crime fell to its lowest level"."""
    tree, terms = sentence.tree, sentence.terms
    if noun is not None:
        yield noun
        sign = terms[noun].prior if noun in terms else -1
        for node in tree.children(noun, "amod", "compound"):
            if node in terms and terms[node].prior < 0 and sign < 0 and node < trigger.node:
                yield node
    for goal in tree.children(trigger.node, "obl", "nmod"):
        for node in (goal, *tree.children(goal, "amod")):
            if sentence.trigger(node, "up") or sentence.trigger(node, "down"):
                yield node


def _give(sentence: Sentence, trigger: Trigger, noun: int | None, value: float) -> None:
    term = sentence.add_term(trigger.tokens.start, trigger.tokens.stop, trigger.node)
    term.assign("amount", trigger.tokens if noun is None else [noun], value)
    trigger.gave_value = True


def _is_an_amount(sentence: Sentence, trigger: Trigger, sign: int) -> bool:
    """Not where the word is read otherwise, as in "too high" and "soak up"."""
    tree, own = sentence.tree, sentence.terms.get(trigger.node)
    if own and (own.shifted or (own.entry and own.entry.of)):
        return False
    if sign > 0 and sentence.trigger(trigger.tokens.stop, "down"):
        return False  # "many fewer ads"
    after = trigger.tokens.stop
    if after == sentence.stop and tree.form(trigger.node, -1) in ("...", "…"):
        return False  # the link of a text that was cut short: "... More"
    if sentence.trigger(after, "than") and after + 1 in sentence.terms:
        return False  # "more than fair"
    if sentence.is_a(trigger.node, "more") and tree.form(after - 1, 2)[:1].isdigit():
        return False  # "less than 20 hours"
    if tree.words[trigger.node].pos == "ADP" or _is_a_direction(sentence, trigger):
        return _has_figure(sentence, trigger)
    return not (sign < 0 and _is_some(sentence, trigger))


def _is_a_direction(sentence: Sentence, trigger: Trigger) -> bool:
    """As in "push it down", and not in "sales are down"."""
    tree, node = sentence.tree, trigger.node
    is_adverb = tree.relations[node] == "advmod" and tree.words[tree.heads[node]].pos == "VERB"
    return is_adverb and trigger.key in sentence.grammar.classes["direction"]


def _is_some(sentence: Sentence, trigger: Trigger) -> bool:
    """There are complaints in "a few complaints", and hardly any in "few complaints"."""
    before = sentence.tree.form(trigger.tokens.start, -1)
    is_indefinite = before in sentence.grammar.classes["indefinite"]
    return is_indefinite and sentence.is_a(trigger.node, "quantity")


def _measured(sentence: Sentence, trigger: Trigger) -> tuple[int | None, int]:
    """The noun that an amount is of, and whether more of it is wanted."""
    tree = sentence.tree
    for noun in chain(_candidates(sentence, trigger.node), _neighbours(sentence, trigger)):
        if noun in trigger.tokens or tree.words[noun].pos not in ("NOUN", "PROPN"):
            continue
        term, row = sentence.terms.get(noun), sentence.nouns.find(tree, noun)
        if term and "size" in trigger.roles:
            return noun, 0  # "a small problem" is still one
        if term and not term.kind and "up" in trigger.roles and trigger.node < noun:
            return noun, 0  # "many thanks" keeps its own value
        after = filter(None, map(sentence.terms.get, range(noun + 1, noun + _NEAR)))
        if not term and any(other.start <= noun < other.stop for other in after):
            return noun, 0  # "many features are missing"
        if row and row.more:
            return noun, row.more
        if term and not term.kind and _describes(sentence, trigger, noun):
            return noun, 0
        if term and abs(term.prior) >= sentence.weights["clear"]:
            return noun, 1 if term.prior > 0 else -1
    return None, 0


def _describes(sentence: Sentence, trigger: Trigger, noun: int) -> bool:
    """Between an article and a word that judges, it measures nothing: "a rude little brat"."""
    tree = sentence.tree
    return tree.relations[trigger.node] == "amod" and bool(tree.children(noun, "det"))


def _candidates(sentence: Sentence, node: int) -> Iterator[int]:
    tree = sentence.tree
    if tree.words[node].pos == "NOUN":  # "a rise in prices", "a price rise"
        yield from tree.children(node, "nmod", "compound")[:2]
        return
    if tree.relations[node] == "advmod" and tree.words[tree.heads[node]].pos in ("ADJ", "ADV"):
        return  # "more helpful" is a degree
    for noun in sentence.nouns.said_of(tree, node):
        yield noun
        if sentence.is_a(noun, "measure"):  # "a high level of noise"
            yield from tree.children(noun, "nmod", "compound")[:2]


def _neighbours(sentence: Sentence, trigger: Trigger) -> Iterator[int]:
    """Headlines are often parsed wrongly, and there a change is of the listed noun beside it."""
    tree = sentence.tree
    after_copula = tree.form(trigger.node, -1) and tree.words[trigger.node - 1].pos == "AUX"
    after_copula = after_copula and tree.words[tree.heads[trigger.node]].pos not in ("ADJ", "ADV")
    pos = tree.words[trigger.node].pos
    in_prose = pos == "NOUN" and tree.children(trigger.node, "det", "case")  # "from the sink"
    if after_copula or (pos in ("VERB", "NOUN", "PROPN") and not in_prose):
        for step in (-1, 1):
            for place in range(trigger.node + step, trigger.node + step * _NEAR, step):
                form = tree.form(trigger.node, place - trigger.node)
                if not form.isalnum() or form in sentence.grammar.classes["cause"]:
                    break
                if (row := sentence.nouns.find(tree, place)) and row.more:
                    yield place


def _has_figure(sentence: Sentence, trigger: Trigger) -> bool:
    tree = sentence.tree
    if tree.words[trigger.node].pos in ("ADJ", "DET") or "size" in trigger.roles:
        return False
    percent = sentence.grammar.classes["percent"]
    return any(tree.form(trigger.tokens[-1], k) in percent for k in (2, 3, 4))
