"""Parsed Docs as CoNLL-U."""

import unicodedata
from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from ..parser.multiword import Splitter


def to_conllu(doc: Doc, name: str, splitter: Splitter) -> str:
    """A Doc as CoNLL-U, without whitespace tokens. Its sentences are numbered within `name`."""
    sentences = [s for s in doc.sents if not s.text.isspace()] if len(doc) else []
    lines = []
    for number, sentence in enumerate(sentences, 1):
        lines += [f"# sent_id = {name}-{number}", f"# text = {' '.join(sentence.text.split())}"]
        lines += ["\t".join(cell or "_" for cell in row) for row in _rows(sentence, splitter)]
        lines.append("")
    text = "".join(f"{line}\n" for line in lines)
    return unicodedata.normalize("NFC", text)  # as the format demands


def _rows(sentence: Span, splitter: Splitter) -> Iterator[list[str]]:
    tokens = [token for token in sentence if not token.is_space]
    splits = [splitter.split(token.text, token.pos_) for token in tokens]
    ids, count = {}, 1
    for token, (_, parts) in zip(tokens, splits, strict=True):
        ids[token.i], count = count, count + 1 + len(parts)
    for token, (form, parts) in zip(tokens, splits, strict=True):
        number, head = ids[token.i], _head(token)
        above = ids[head.i] if head else 0
        last = token.i + 1 == len(token.doc)
        spaced = token.whitespace_ or last or token.nbor().is_space
        misc = "" if spaced else "SpaceAfter=No"
        if parts:
            yield [f"{number}-{number + len(parts)}", token.text, *[""] * 7, misc]
        columns = [str(number), form, token.lemma_, token.pos_, "", str(token.morph)]
        yield [*columns, str(above), token.dep_ if head else "root", "", "" if parts else misc]
        for k, part in enumerate(parts, 1):
            governor = number if part.on_first or not above else above
            relation = "fixed" if token.dep_ == "fixed" and not part.on_first else part.relation
            columns = [str(number + k), part.form, part.lemma, part.pos, "", ""]
            yield [*columns, str(governor), relation, "", ""]


def _head(token: Token) -> Token | None:
    """The nearest word above, since another parser may make whitespace a head."""
    return next((ancestor for ancestor in token.ancestors if not ancestor.is_space), None)
