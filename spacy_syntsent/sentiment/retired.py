"""The names of rules that are gone, which saved pipelines, grammars and Docs may still have."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


EMPHASIS = _names("amends last_word verdict")
DISTANT = EMPHASIS | _names("appearance background claim offer past prevailing promise thanks_to")
RULES = DISTANT | _names(
    "again capitals comparison courtesy diminutive duration elongation enough exception fillers "
    "instruction negative_stress possibility riddance superlative tip"
)
# The lists of a grammar that only they read.
ROLES = _names(
    "again amends but_for claim cure ended former formerly lasting offer on_paper possibility "
    "promise skip taking tip waiting"
)
CLASSES = _names(
    "additive also becoming courtesy day dish_classes echo elsewhere filler half hour making "
    "merely minute month redeeming repeatable rival runs_down second seeming takes_time thanking "
    "wears_out week year"
)
