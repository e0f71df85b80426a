"""Which rules run, in what order and with what weights."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..errors import InputError
from .rules import degree, discourse, gins, mood, negation, selsp, senses
from .scale import Scale
from .sentence import Sentence


class Rule(NamedTuple):
    name: str
    apply: Callable[[Sentence], None]
    needs: frozenset[str] = frozenset()  # it runs only where a trigger has one of these roles


@dataclass(frozen=True)
class Preset:
    passes: tuple[Rule, ...]
    switches: frozenset[str]  # the rules that are parts of a pass
    weights: Mapping[str, float]
    scale: Scale | None = None  # None for the language's own
    by_sentence: bool = False  # whether a text is the mean of its scored sentences
    needs_tree: bool = True

    @property
    def rules(self) -> frozenset[str]:
        return self.switches | {rule.name for rule in self.passes}

    def check_names(self, names: Iterable[str]) -> None:
        for name in set(names) - self.rules:
            raise InputError(
                f"no rule is named {name!r}: choose from {', '.join(sorted(self.rules))}"
            )


def _rule(name: str, apply: Callable[[Sentence], None], *needs: str) -> Rule:
    return Rule(name, apply, frozenset(needs))


WEIGHTS = {
    "clear": 0.2,  # a term this strong states an opinion; a weaker one only leans
    "high_praise": 0.4,
    "opposite_intensifier": 1.3,
    "hashtag": 1.0,
    "superlative": 1.25,
    "diminutive": 0.85,
    "elongation": 1.25,
    "excess": -0.4,
    "enough": 0.25,
    "prevailing": 0.35,
    "negation": -1.2,
    "negation_limit": 0.65,
    "litotes": -0.4,
    "no_problems": -0.6,
    "distant_litotes": -0.05,
    "litotes_limit": 0.28,
    "negated_intensifier": 0.8,
    "negative_stress": 1.3,
    "peak": 1.5,
    "absence": -0.3,
    "denial": -0.11,
    "wish": -0.45,
    "hope": 0.0,
    "condition": 0.4,
    "modal": 0.3,
    "counterfactual": -0.5,
    "averted": -0.15,
    "comparison": -1.1,
    "question": 0.15,
    "question_complaint": 0.9,
    "before_contrast": 0.4,
    "after_contrast": 1.1,
    "concession": 0.3,
    "afterthought": 0.65,
    "capitals": 1.15,
    "exclamation": 1.15,
    # A term weighs its size, and this share more of its first `damping_limit`.
    "damping": 0.6,
    "damping_limit": 0.3,
}

DEFAULT = Preset(
    (
        _rule("names", senses.skip_names),
        _rule("fillers", senses.skip_fillers),
        _rule("forms", degree.weigh_forms),
        _rule("excess", degree.mark_excess, "excess"),
        _rule("enough", degree.mark_sufficiency, "enough"),
        _rule("degree", degree.grade, "degree", "noun_degree"),
        _rule("intensifier", degree.intensify_by_opposites),
        _rule("coordination", degree.share_degree, "degree"),
        _rule("prevailing", senses.let_complaints_prevail),
        _rule("negation", negation.negate, "negator", "denier", "remedy", "decline"),
        _rule("absence", negation.mark_absence, "negator"),
        _rule("wish", mood.reverse_wishes, "wish"),
        _rule("modal", mood.weigh_modals, "modal"),
        _rule("comparison", mood.compare_with_others),
        _rule("hope", mood.weaken_hopes, "hope"),
        _rule("condition", mood.weaken_conditions, "condition"),
        _rule("question", mood.weaken_questions, "question"),
        _rule("concession", discourse.weaken_concessions, "concession"),
        _rule("contrast", discourse.weigh_contrast, "contrast"),
        _rule("capitals", discourse.stress_capitals),
        _rule("exclamation", discourse.stress_exclamations, "exclamation"),
    ),
    frozenset(
        {"hashtag", "superlative", "diminutive", "elongation", "intensifier", "downtoner"}
        | {"reply", "negative_quantifier", "negative_concord", "raised_negation", "litotes"}
        | {"implicit_negation", "negated_intensifier", "negative_stress", "peak", "not_only"}
    ),
    WEIGHTS,
)

# The baseline that the tree is measured against, which also serves where there is no parser: the
# same lexicon and weights, with every shifter found by its distance.
WINDOW = Preset(
    (
        _rule("forms", degree.weigh_forms),
        _rule("excess", degree.mark_excess, "excess"),
        _rule("degree", gins.intensify, "degree"),
        _rule("negation", negation.negate, "negator"),
        _rule("question", mood.weaken_questions, "question"),
        _rule("contrast", discourse.weigh_contrast, "contrast"),
        _rule("capitals", discourse.stress_capitals),
        _rule("exclamation", discourse.stress_exclamations, "exclamation"),
    ),
    frozenset({"window", "hashtag", "superlative", "diminutive", "elongation", "litotes"}),
    WEIGHTS,
    needs_tree=False,
)

# The paper's Appendix B: negative up to -2.5 of 5, positive above 0, and a star each 2 of 10.
SELSP = Preset(
    (_rule("degree", selsp.intensify, "degree"), _rule("composition", selsp.compose_heads)),
    frozenset(),
    {"shift": 0.8, "but": 1.25},
    Scale(0.0, -0.5 + 1e-9, 0.0, (-0.6, -0.2, 0.2, 0.6)),
    by_sentence=True,
)

GINS = Preset(
    (_rule("degree", gins.intensify, "degree"), _rule("negation", gins.invert, "negator")),
    frozenset(),
    {},
    Scale(0.0, 0.0, 0.0, (-0.6, -0.2, 0.2, 0.6)),
    by_sentence=True,
    needs_tree=False,
)

PRESETS = {
    "default": DEFAULT,
    "window": WINDOW,
    "selsp": SELSP,
    "gins": GINS,
    "gins-vote": replace(GINS, passes=(*GINS.passes, _rule("vote", gins.cast_vote))),
}


def find_preset(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"unknown preset {name!r}: choose from {', '.join(PRESETS)}")
    return PRESETS[name]
