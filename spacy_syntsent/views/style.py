"""How values look. Blue and orange stay apart for colour-blind readers, and a sign goes
with each.
"""

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..results.explanation import ExplainedStep, ExplainedTerm

POSITIVE, NEUTRAL, NEGATIVE, SHIFTER = "#0072b2", "#6b7280", "#c44e00", "#7b3294"


def colour(value: float) -> str:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else NEUTRAL


def tint(value: float) -> str:
    """A background for dark text, which deepens with the value."""
    return f"{colour(value)}{int(255 * (0.1 + 0.3 * min(abs(value), 1))):02x}"


def signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−") if round(value, 2) else "0.00"


def rule_name(rule: str) -> str:
    return rule.replace("_", " ")


def describe_step(step: ExplainedStep) -> str:
    words = " ".join(token.text for token in step.tokens)
    return f"{rule_name(step.rule)}{f' “{words}”' if words else ''} {signed(step.after)}"


def describe(term: ExplainedTerm) -> str:
    """As in: clean +0.50 → negation “not” −0.50"""
    return " → ".join([f"{term.span.text} {signed(term.prior)}", *map(describe_step, term.steps)])


templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters.update(signed=signed, colour=colour, tint=tint)
