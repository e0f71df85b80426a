"""Fill a template. A page holds its styles and scripts, and needs nothing from the network."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from .phrases import Phrases
from .style import colour

_loader = PackageLoader(__package__)
_templates = Environment(
    loader=_loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_templates.filters.update(colour=colour)
_templates.globals["inlined"] = lambda name: Markup(_loader.get_source(_templates, name)[0])


def fill(template: str, phrases: Phrases, **values: Any) -> str:
    return _templates.get_template(template).render(t=phrases, **values)
