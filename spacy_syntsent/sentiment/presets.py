"""Which rules run, and in what order."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ..errors import InputError
from . import retired
from .context import follow_context
from .matching.boilerplate import skips_boilerplate
from .matching.hashtags import score_hashtag
from .matching.tied import find_tied
from .rule import Rule
from .rules import (
    absence,
    amounts,
    degree,
    discourse,
    gins,
    headings,
    mood,
    names,
    negation,
    people,
    questions,
    requests,
    scores,
    selsp,
    spelling,
    standards,
    things,
)
from .scale import Scale

DAMPING = {"damping": 0.6, "damping_limit": 0.3}


@dataclass(frozen=True)
class Preset:
    passes: tuple[Rule, ...]
    in_matching: tuple[Rule, ...] = ()  # the rules that the matcher calls
    last: tuple[Rule, ...] = ()  # those that run on every sentence, after the passes
    scale: Scale | None = None  # None for the language's own
    by_sentence: bool = False  # whether a text is the mean of its scored sentences
    needs_tree: bool = True

    @cached_property
    def rules(self) -> list[Rule]:
        rules = *self.in_matching, *self.passes, *self.last
        return [part for rule in rules for part in rule.with_parts()]

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(rule.name for rule in self.rules)

    @cached_property
    def weights(self) -> Mapping[str, float]:
        declared = {name: value for rule in self.rules for name, value in rule.weights.items()}
        return declared if self.by_sentence else declared | DAMPING

    def check(self, disabled: Iterable[str], weights: Mapping[str, float]) -> None:
        for name in sorted(set(disabled) - self.names - retired.RULES):
            choices = ", ".join(sorted(self.names))
            raise InputError(f"no rule is named {name!r}: choose from {choices}")
        for name in sorted(weights.keys() ^ self.weights.keys()):
            problem = "no rule has a weight" if name in weights else "the rules need a weight"
            raise InputError(f"{problem} named {name!r}")
        for name, value in weights.items():
            if not isinstance(value, int | float) or not math.isfinite(value):
                raise InputError(f"the weight {name!r} is {value!r}, not a number")


# Each pass reads the values that the earlier ones left, so the groups come in this order.
_PASSES = (
    # Which words are terms at all. No later pass should see one that is not.
    *(spelling.correct_spelling, names.skip_names),
    # Terms that no entry lists. They are made early, so that they can be graded and negated.
    *(headings.read_headings, scores.read_scores, degree.mark_excess, amounts.weigh_amounts),
    # A request undoes the praise that an amount has just given: "lower the prices".
    *(requests.read_requests, requests.read_suggestions, requests.read_demands),
    # Degree comes before negation, since "not very good" denies the degree.
    *(degree.weigh_forms, degree.grade, degree.intensify_by_opposites, degree.share_degree),
    # A thing that is only named has no value to negate, and `absence` takes the negators left over.
    *(things.skip_mentions, negation.negate, absence.mark_absence, people.skip_descriptions),
    # What is not asserted. These ask for a term's sign after negation.
    *(mood.reverse_wishes, mood.weigh_modals, standards.weigh_standards, mood.weaken_hopes),
    *(mood.weaken_conditions, questions.weaken_questions),
    # Last, how much each finished opinion matters to the text.
    *(discourse.weigh_turns, discourse.weaken_concessions, discourse.weigh_contrast),
    discourse.stress_exclamations,
)
DEFAULT = Preset(_PASSES, (skips_boilerplate, find_tied, score_hashtag), (follow_context,))

# The baseline that the tree is measured against, which also serves where there is no parser: the
# same lexicon and weights, with every shifter found by its distance.
_IN_WINDOWS = (
    *(spelling.correct_spelling, degree.weigh_forms, degree.mark_excess),
    *(gins.intensify, negation.negate_in_window, questions.weaken_questions),
    *(discourse.weigh_contrast, discourse.stress_exclamations),
)
WINDOW = Preset(_IN_WINDOWS, (skips_boilerplate, score_hashtag), needs_tree=False)

_EVEN_STARS = -0.6, -0.2, 0.2, 0.6

# The paper's Appendix B: negative up to -2.5 of 5, positive above 0, and a star each 2 of 10.
_SELSP_SCALE = Scale(0.0, -0.5 + 1e-9, 0.0, _EVEN_STARS)
SELSP = Preset((selsp.intensify, selsp.compose_heads), scale=_SELSP_SCALE, by_sentence=True)

_GINS_SCALE = Scale(0.0, 0.0, 0.0, _EVEN_STARS)
GINS = Preset((gins.intensify, gins.invert), scale=_GINS_SCALE, by_sentence=True, needs_tree=False)

PRESETS = {
    "default": DEFAULT,
    "window": WINDOW,
    "selsp": SELSP,
    "gins": GINS,
    "gins-vote": replace(GINS, passes=(*GINS.passes, gins.cast_vote)),
}

ALL_RULES = [rule for preset in PRESETS.values() for rule in preset.rules]
# The steps that say how much a term matters, and those whose words are no part of its expression.
EMPHASIS = {rule.name for rule in ALL_RULES if rule.emphasis} | retired.EMPHASIS
DISTANT = {rule.name for rule in ALL_RULES if rule.distant} | retired.DISTANT


def find_preset(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"unknown preset {name!r}: choose from {', '.join(PRESETS)}")
    return PRESETS[name]
