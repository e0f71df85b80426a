"""An exported tagger, run by ONNX Runtime. It needs no torch and cannot be trained."""

from collections.abc import Callable
from typing import Any

from thinc.api import Model

from ...errors import InputError
from .features import feature_rows
from .onnx_session import Session
from .types import Batch, Scores


def onnx_tagger(graph: bytes = b"", features: list[str] | None = None) -> Model[Batch, Scores]:
    attrs: dict[str, Any] = {"graph": graph, "features": features or [], "pairwise": True}
    return Model("onnx_tagger", _forward, init=_refuse_training, attrs=attrs)


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[Scores, Callable]:
    if is_train:
        _refuse_training()
    session = model.attrs.get("session")
    if session is None or session.graph is not model.attrs["graph"]:
        session = model.attrs["session"] = Session(model.attrs["graph"])
    return Scores(*session.run(None, {"rows": feature_rows(model.attrs, batch)})), _refuse_training


def _refuse_training(*args: Any, **kwargs: Any) -> None:
    advice = "freeze it, or train configs/sm.cfg"
    raise InputError(f"an exported head_tagger cannot be trained: {advice}")
