"""What the name of a column says of it, in English and Spanish."""

import re
from typing import Any

from ..spelling import fold


def _words(text: str) -> frozenset[str]:
    """Each word, and its plurals."""
    return frozenset(word + ending for word in text.split() for ending in ("", "s", "es"))


_TEXT = _words(
    "text review comment feedback tweet message body content sentence answer post opinion verbatim "
    "remark pro con reviewtext "
    "texto reseña resena comentario mensaje frase observacion contenido"
)
# An answer to a survey, or the owner's answer to a review.
_REPLY = _words("response reply replies respuesta")
# A column with one of these in its name is about a text, and is not the text: "review_title".
_ABOUT = _words(
    "id title summary headline subject name author user username reviewer address location product "
    "date time timestamp url link type category status source language lang rating star score "
    "label sentiment count number email city country owner "
    "titulo asunto resumen nombre autor usuario direccion producto fecha hora tipo categoria "
    "idioma estrella puntuacion valoracion etiqueta correo ciudad pais"
)
_OTHER = _words(
    "customer guest client hotel ticket order respondent note detail description reason suggestion "
    "complaint additional other full index key value created topic term region branch department "
    "team group channel cliente nota detalle descripcion motivo sugerencia queja tema sucursal "
    "departamento grupo canal de del la"
)
_PROMPT = _words("question prompt pregunta enunciado")
_KNOWN = _TEXT | _REPLY | _ABOUT | _OTHER | _PROMPT
# "Clean text" is a name, and "Clean hotel" a text.
_KINDS_OF_TEXT = _words("open free raw clean original")


def plain(name: Any) -> str:
    """A column's name without its letter case, accents, spacing or punctuation."""
    return re.sub(r"[\W_]+", "_", fold(str(name))).strip("_") or str(name).strip()


def _parts(name: str) -> set[str]:
    """The words of a name: "reviewBody2" gives "review" and "body"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\d+", " ", name[:200])
    return set(plain(spaced).split("_")) - {""}


def is_usual(name: str) -> bool:
    """Whether it is made of the words that people name columns with."""
    parts = _parts(name)
    known = _KNOWN | _KINDS_OF_TEXT if parts & (_TEXT | _REPLY) else _KNOWN
    return bool(parts) and parts <= known and name.strip()[-1] not in ".!"


def names_text(name: str) -> bool:
    """Whether it names a text, as "comments" and "review_body" do, and "review_id" does not."""
    parts = _parts(name)
    return bool(parts & _TEXT) and not parts & (_ABOUT | _REPLY)


def names_reply(name: str) -> bool:
    parts = _parts(name)
    return bool(parts & _REPLY) and not parts & _ABOUT


def names_prompt(name: str) -> bool:
    """Whether it names what was asked, as "Question Text" does. "Question 2" holds answers."""
    rest = _parts(name) - {"text", "texto", "title", "label", "survey", "de", "la"}
    return bool(rest) and rest <= _PROMPT and not re.search(r"\d", name)


def names_review(name: str) -> bool:
    """Whether it is just "Review", "Reseña", "Review text" or the like."""
    rest = _parts(name) - {"text", "texto", "body", "de", "la"}
    return rest <= _words("review reviewtext resena reseña") and names_text(name)


def names_sideline(name: str) -> bool:
    """Whether it names what goes along with a text, such as a title or the owner's reply."""
    parts = _parts(name)
    return bool(parts & (_ABOUT | _REPLY)) and len(parts) <= 4 and "?" not in name
