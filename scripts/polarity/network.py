"""The teacher, the guide and the student: an encoder with a sentence layer and a word layer."""

import base64
import json
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file, save_file
from sentencepiece import sentencepiece_model_pb2
from torch import Tensor, nn
from transformers import AutoModel
from transformers.utils import cached_file

SPECIAL_PIECES = 4  # <s>, <pad>, </s> and <unk>


class Output(NamedTuple):
    """Both layers give the logits of negative, neutral and positive first."""

    sentences: Tensor  # (B, 4), with the strength last
    words: Tensor  # (B, T, 4), with the logit of being a target last
    layers: tuple[Tensor, ...]  # the hidden states, each (B, T, width)


class Tagger(nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.width: int = self.encoder.config.hidden_size
        self.heads: Any = nn.ModuleDict(
            {key: nn.Linear(self.width, 4) for key in ("sentence", "word")}
        )

    def forward(self, pieces: Tensor) -> Output:
        """pieces: (B, T) ids of sentences of one length, so that there is no mask."""
        layers = self.encoder(input_ids=pieces, output_hidden_states=True).hidden_states
        last = layers[-1]
        return Output(self.heads["sentence"](last.mean(1)), self.heads["word"](last), layers)

    @classmethod
    def load(cls, name: str | Path) -> "Tagger":
        """From a folder that `save` wrote, or from a pretrained encoder, with new output layers."""
        tagger = cls(AutoModel.from_pretrained(name, add_pooling_layer=False, dtype=torch.float32))
        if (heads := Path(name, "heads.safetensors")).exists():
            tagger.heads.load_state_dict(load_file(heads))
        return tagger.eval()

    def save(self, folder: Path) -> None:
        """Write the weights, after rounding the encoder's to 16 bits."""
        self.cpu().encoder.half().save_pretrained(folder)
        self.encoder.float()
        save_file(self.heads.state_dict(), folder / "heads.safetensors")


def read_tokenizer(name: str) -> dict[str, Any]:
    """A tokenizer.json, from its path or from the folder or name of its model."""
    path = name if name.endswith(".json") else cached_file(name, "tokenizer.json")
    return json.loads(Path(path).read_text(encoding="utf-8"))


def piece_model(source: dict[str, Any]) -> bytes:
    """Convert a tokenizer with XLM-R's special pieces into a SentencePiece model."""
    model = sentencepiece_model_pb2.ModelProto()  # type: ignore[attr-defined]
    for piece, score in source["model"]["vocab"]:
        model.pieces.add(piece=piece, score=score)
    for piece in model.pieces[:SPECIAL_PIECES]:
        piece.type = piece.UNKNOWN if piece.piece == "<unk>" else piece.CONTROL
    normalizer = source["normalizer"] or {}
    for step in normalizer.get("normalizers", [normalizer]):
        if table := step.get("precompiled_charsmap"):
            model.normalizer_spec.precompiled_charsmap = base64.b64decode(table)
    return model.SerializeToString()
