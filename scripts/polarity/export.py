"""Write a student as the one ONNX file that the package reads, in 8 bits."""

import base64
import zlib
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
import typer
from onnx import TensorProto
from torch import nn

from spacy_syntsent.parser.networks.polarity_network import END, START, PieceCutter
from spacy_syntsent.parser.windows import MAX_WORDS

from ..corpora import read_corpus
from ..onnx_graph import Graph, input_ranges, quantize
from .network import Tagger, piece_model, read_tokenizer

# The text that the 8-bit scales are fixed on. Its labels are not used.
SAMPLES = ("en-everyday/dev", "es-everyday/dev")


class _StudentGraph(Graph):
    """Mirrors the `forward` of transformers' BERT."""

    def embed(self, module: Any) -> str:
        # Only the rows in use are expanded, so the table stays in 8 bits in memory.
        levels, scales = quantize(module.word_embeddings.weight, 127, axis=1)
        rows = self.op("Cast", self.op("Gather", levels, "pieces"), to=TensorProto.FLOAT)
        x = self.op("Mul", rows, self.op("Gather", scales, "pieces"))
        table = module.position_embeddings.weight + module.token_type_embeddings.weight[0]
        length = self.op("Shape", "pieces", start=1, end=2)
        places = self.op("Slice", table[: MAX_WORDS + 2], [0], length)
        return self.norm(module.LayerNorm, self.op("Add", x, places))

    def block(self, block: Any, x: str, config: Any) -> str:
        parts = [getattr(block.attention.self, name) for name in ("query", "key", "value")]
        qkv = nn.Linear(config.hidden_size, 3 * config.hidden_size)
        qkv.weight.copy_(torch.cat([part.weight for part in parts]))
        qkv.bias.copy_(torch.cat([part.bias for part in parts]))
        if self.ranges:
            self.ranges[qkv] = self.ranges[parts[0]]
        seen = self.attention(self.linear(qkv, x), config.num_attention_heads, config.hidden_size)
        merge = block.attention.output
        x = self.norm(merge.LayerNorm, self.op("Add", x, self.linear(merge.dense, seen)))
        hidden = self.linear(block.intermediate.dense, x)
        relu = {"relu": True, "gelu": False}[config.hidden_act]
        hidden = hidden if relu else self.op("com.microsoft:Gelu", hidden)
        reduced = self.linear(block.output.dense, hidden, relu)
        return self.norm(block.output.LayerNorm, self.op("Add", x, reduced))


@torch.no_grad()
def export(student: Tagger, pieces: bytes, samples: Sequence[str] | None) -> bytes:
    """`pieces` is a SentencePiece model. Without samples, the layers stay in floats."""
    encoder, ranges = student.encoder, {}
    if samples is not None:
        ids, _, _, edges = PieceCutter(pieces)([text.split() for text in samples])
        batches = (torch.tensor([[START, *ids[a:b][:MAX_WORDS], END]]) for a, b in pairwise(edges))
        linears = [module for module in encoder.modules() if isinstance(module, nn.Linear)]
        ranges = input_ranges(linears, student, batches)
    graph = _StudentGraph(ranges)
    x = graph.embed(encoder.embeddings)
    for block in encoder.encoder.layer:
        x = graph.block(block, x, encoder.config)
    layer = student.heads["sentence"].state_dict()
    stored = {key: np.asarray(value, "<f4").tobytes() for key, value in layer.items()}
    metadata = {
        key: base64.b64encode(zlib.compress(value, 9)).decode()
        for key, value in {**stored, "pieces": pieces}.items()
    }
    outputs = [x, graph.linear(student.heads["word"], x)]
    return graph.serialize("polarity_tagger", {"pieces": ["B", "T"]}, outputs, **metadata)


def main(student: Path, tokenizer: str, output: Path) -> None:
    samples = [row["text"] for name in SAMPLES for row in read_corpus(Path(), name)]
    output.write_bytes(
        export(Tagger.load(student), piece_model(read_tokenizer(tokenizer)), samples)
    )
    print(f"{output}: {output.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    typer.run(main)
