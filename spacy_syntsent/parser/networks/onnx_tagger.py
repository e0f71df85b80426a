"""An exported tagger, run by ONNX Runtime. It needs no torch and cannot be trained."""

from collections.abc import Callable
from typing import Any

from thinc.api import Model

from ...errors import InputError
from .features import feature_rows
from .types import Batch, Scores


class _Session:
    """Runs a graph on one thread: more cores are better spent on more processes."""

    def __init__(self, graph: bytes) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # in case it was imported before this package
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # a plan for each input shape, and ours are many
        self.graph = graph
        self.run = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"]).run

    def __reduce__(self) -> tuple:
        return _Session, (self.graph,)


def onnx_tagger(graph: bytes = b"", features: list[str] | None = None) -> Model[Batch, Scores]:
    attrs: dict[str, Any] = {"graph": graph, "features": features or [], "pairwise": True}
    return Model("onnx_tagger", _forward, init=_refuse_training, attrs=attrs)


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[Scores, Callable]:
    if is_train:
        _refuse_training()
    session = model.attrs.get("session")
    if session is None or session.graph is not model.attrs["graph"]:
        session = model.attrs["session"] = _Session(model.attrs["graph"])
    return Scores(*session.run(None, {"rows": feature_rows(model.attrs, batch)})), _refuse_training


def _refuse_training(*args: Any, **kwargs: Any) -> None:
    raise InputError(
        "an exported head_tagger cannot be trained: freeze it, or train configs/sm.cfg"
    )
