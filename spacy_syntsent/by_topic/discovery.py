"""Fit the topics to a file: to its fields, its names, and the things that it often judges."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from zlib import crc32

from ..results.analysis import Analysis
from ..sentiment.tables.grammar import PEOPLE
from ..sentiment.targets.nominals import NOUNS
from ..sentiment.terms import CLEAR_OPINION
from ..spelling import fold
from .claims import wordings_of
from .fields import fields_of, foreign_topics, topics_in_senses
from .index import TopicIndex
from .mentions import Mentions
from .table import NO_TOPIC, OVERALL, RIVAL, TopicRow, Topics, noun_classes, with_one_spelling
from .tally import most_usual

SAMPLE_TEXTS = 2000
SAMPLE_CHARACTERS = 600_000
_LONGEST_TEXT = 3000  # characters that are read of one text

LEAST_TEXTS, LEAST_SHARE = 3, 0.005
MOST_NEW = 12
_ENOUGH_TEXTS = 50  # in fewer, no topic is ruled out
# The share of the texts that keeps a topic of another field, and one of a field that does not lead.
_FOREIGN_SHARE, _MINOR_SHARE = 0.04, 0.015
# A noun that is judged in fewer of its uses than this, such as "night", is only a setting.
_JUDGED_SHARE = 0.25
# A compound stands for its head where it makes up this much of the head's uses.
_COMPOUND_SHARE = 0.6
# A name is in this share of the texts, and has a capital this often inside a sentence. It is a
# rival's if it is this often compared with, and else the product's if it is this often a subject.
_NAME_SHARE, _CAPITALS, _COMPARED, _SUBJECTS = 0.01, 0.2, 0.06, 0.08
_VAGUE_CLASSES = {"choice", "company", "defect", "hardship", "person", "quality", "time", "whole"}

Texts = Sequence[tuple[str, Analysis]]  # each with its language


def sample_of(texts: Iterable[tuple[str, int]]) -> list[tuple[str, int]]:
    """Sample some texts with their leans, whatever their order and however they are split up."""
    starts = ((text[:_LONGEST_TEXT], lean) for text, lean in texts if text.strip())
    keyed = ((crc32(text.encode(errors="replace")), text, lean) for text, lean in starts)
    # Copies have one key, and a few of them show all that more would.
    chosen: Counter[tuple[int, str, int]] = Counter()
    limit = 2**32
    for item in keyed:
        if item[0] <= limit:
            chosen[item] = min(chosen[item] + 1, LEAST_TEXTS)
            if len(chosen) > 2 * SAMPLE_TEXTS:
                kept = heapq.nsmallest(SAMPLE_TEXTS, chosen)
                chosen, limit = Counter({key: chosen[key] for key in kept}), kept[-1][0]
    sample, size = [], 0
    for item in sorted(chosen)[:SAMPLE_TEXTS]:
        if (size := size + len(item[1])) > SAMPLE_CHARACTERS:
            break
        sample += [item[1:]] * chosen[item]
    return sample


def choose_topics(
    texts: Texts, index_of: Callable[[Topics, str], TopicIndex], asked: Sequence[str] = ()
) -> tuple[Topics, tuple[str, ...]]:
    """Give the topics for a sample of a file, and its fields: those `asked` for, if any are."""
    fields, leading = (asked, asked) if asked else fields_of(texts)
    topics = topics_in_senses(leading)
    names = dict(_names(texts, topics))
    topics = tuple(row for row in topics if names.get((row.lang, row.term), NO_TOPIC) == NO_TOPIC)
    named = ((key, topic) for key, topic in names.items() if topic != NO_TOPIC)
    topics += tuple(TopicRow(topic, form, "NOUN", lang, True) for (lang, form), topic in named)
    mentions = [(lang, Mentions(analysis, index_of(topics, lang))) for lang, analysis in texts]
    uses = Counter(t for _, one in mentions for t in {match.topic for match in one.matches})
    unwanted = foreign_topics(asked) if asked else set()
    if fields and not asked and len(texts) >= _ENOUGH_TEXTS:
        for kept, share in ((fields, _FOREIGN_SHARE), (leading, _MINOR_SHARE)):
            unwanted |= {name for name in foreign_topics(kept) if uses[name] < share * len(texts)}
    topics = tuple(row for row in topics if row.topic not in unwanted)
    new = _new_topics(mentions, {row.topic for row in topics} - {"support"}, names)
    return with_one_spelling((*topics, *new)), tuple(fields)


def _names(texts: Texts, topics: Topics) -> Iterator[tuple[tuple[str, str], str]]:
    """Yield each frequent name by language and form: as the product's, a rival's, or neither."""
    uses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for lang, analysis in texts:
        tree, comparing = analysis.tree, wordings_of(lang).comparing
        for i, word in enumerate(tree.words[analysis.start : analysis.stop], analysis.start):
            if word.pos in NOUNS and word.text.isalpha():
                use, before = uses[lang, word.form.removesuffix("s")], tree.words[i - 1]
                marks = before.form * (before.pos != "VERB"), f"{tree.form(i, -2)} {before.form}"
                is_inside = tree.form(i, -1).isalpha() and before.text.islower()
                is_inside &= not (tree.form(i, 1) and tree.words[i + 1].text.istitle())
                use["all"] += 1
                use["subject"] += tree.relations[i] == "nsubj" and before.pos != "DET"
                use["compared"] += not comparing.isdisjoint(marks)
                use["inside"] += is_inside
                use["capital"] += is_inside and word.text[0].isupper() and not word.text.isupper()
    # A term with a capital, such as "Bluetooth", is a name that keeps its topic.
    terms = {(row.lang, fold(row.term)): row.term.islower() for row in topics}
    least = max(_NAME_SHARE * len(texts), min(LEAST_TEXTS, len(texts)))
    for (lang, stem), use in sorted(uses.items()):
        forms = (lang, stem), (lang, f"{stem}s")
        capitals = _CAPITALS * (1 + any(map(terms.get, forms)))  # twice that for a topic's word
        if use["all"] >= least and use["capital"] > capitals * use["inside"]:
            is_rival = use["compared"] >= max(_COMPARED * use["all"], LEAST_TEXTS)
            is_ours = use["subject"] >= max(_SUBJECTS * use["all"], _NAME_SHARE * len(texts) / 2)
            topic = RIVAL if is_rival else OVERALL if is_ours else NO_TOPIC
            yield from ((form, topic) for form in forms if terms.get(form, True))


def _new_topics(
    texts: Sequence[tuple[str, Mentions]], topics: set[str], names: Container
) -> Iterator[TopicRow]:
    """Yield the nouns that are often judged: in the topic of their class, or else in a new one."""
    judged: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    nouns: Counter[tuple[str, str]] = Counter()
    for lang, mentions in texts:
        analysis, thing = mentions.analysis, wordings_of(lang).thing
        words = analysis.tree.words[analysis.start : analysis.stop]
        nouns.update({(lang, thing(word.lemma)) for word in words if word.pos in NOUNS})
        for noun, forms in dict(_unnamed_targets(mentions, lang)).items():
            judged[lang, noun] += [forms] * ((lang, fold(forms[0])) not in names)
    least = max(LEAST_TEXTS, LEAST_SHARE * len(texts))
    keys = (key for key in judged if len(judged[key]) >= max(least, _JUDGED_SHARE * nouns[key]))
    for key in sorted(keys, key=lambda key: (-len(judged[key]), key))[:MOST_NEW]:
        heads, compounds = map(Counter[str], zip(*judged[key], strict=True))
        compound = most_usual(compounds)
        is_compound = compounds[compound] >= max(_COMPOUND_SHARE * heads.total(), least)
        terms = [compound] if is_compound and " " in compound else sorted(heads)
        name = compound if terms == [compound] else most_usual(heads)
        kinds = [noun_classes(key[0]).get(fold(term), "") for term in (name, *terms)]
        topic = next((kind for kind in kinds if kind in topics), name)
        yield from (TopicRow(topic, term, "NOUN", key[0]) for term in terms)


def _unnamed_targets(mentions: Mentions, lang: str) -> Iterator[tuple[str, tuple[str, str]]]:
    """Yield the key of each common noun that is judged and has no topic, its head and its words."""
    analysis, classes = mentions.analysis, noun_classes(lang)
    for opinion in analysis.opinions:
        head, target = opinion.head, opinion.target
        if head is None or opinion.rival or abs(opinion.polarity) < CLEAR_OPINION:
            continue
        word = analysis.tree.words[head]
        is_the_opinion = word.entry and head == opinion.term.node
        if word.pos != "NOUN" or not word.form.isalpha() or is_the_opinion:
            continue
        is_vague = not word.classes.isdisjoint((PEOPLE, "onlooker", "aspect", "occasion"))
        if is_vague or classes.get(word.lemma) in _VAGUE_CLASSES or mentions.names_any(target):
            continue
        if key := wordings_of(lang).thing(word.lemma):
            yield key, (word.text.lower(), " ".join(analysis.quote(target).lower().split()))
