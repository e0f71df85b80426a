"""Sentiment analysis that you can check.

Each public name is imported when it is first used, so that the command line starts quickly.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import lexicons
    from .errors import InputError
    from .frames import score, topics
    from .loading import load
    from .parser.encodings import encodings
    from .results.explanation import explain
    from .results.extensions import register_extensions
    from .results.opinions import opinions, toward
    from .views.rendering import render

__version__ = "0.3.1"

# Once imported, ONNX Runtime writes a device id and queues an event for Microsoft. Only this
# variable stops that, so it is set before anything of ours, or after ours, can import it.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

_HOMES = {
    "InputError": ".errors",
    "encodings": ".parser.encodings",
    "explain": ".results.explanation",
    "load": ".loading",
    "opinions": ".results.opinions",
    "register_extensions": ".results.extensions",
    "render": ".views.rendering",
    "score": ".frames",
    "topics": ".frames",
    "toward": ".results.opinions",
}

__all__ = ["InputError", "encodings", "explain", "lexicons", "load", "opinions"]
__all__ += ["register_extensions", "render", "score", "topics", "toward"]


def __getattr__(name: str) -> Any:
    if name == "lexicons":
        return import_module(".lexicons", __name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(_HOMES[name], __name__), name)
    return value
