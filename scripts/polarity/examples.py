"""Labelled sentences as arrays of pieces. Teaching reads only these, and needs no spaCy."""

import tomllib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from spacy_syntsent.parser.networks.polarity_network import END, START
from spacy_syntsent.parser.networks.precision import fast_matmul

from .network import Tagger

UNKNOWN = -128  # in place of a label


def read_config(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def device_of(gpu: int) -> torch.device:
    torch.set_float32_matmul_precision("high" if gpu >= 0 else "highest")
    torch.backends.cuda.enable_cudnn_sdp(False)  # it makes a plan for each shape, and ours are many
    return torch.device(f"cuda:{gpu}" if gpu >= 0 else "cpu")


def mixed_precision(device: torch.device) -> torch.autocast:
    return torch.autocast("cuda", torch.bfloat16) if device.type == "cuda" else fast_matmul()


def with_ends(pieces: Tensor) -> Tensor:
    pad = torch.nn.functional.pad
    return pad(pad(pieces.long(), (1, 0), value=START), (0, 1), value=END)


class Examples(NamedTuple):
    """Labels are in percent: the chances of negative and of positive, and a third value."""

    corpora: np.ndarray  # their names
    corpus: np.ndarray  # (n,) each sentence's place in `corpora`
    stars: np.ndarray  # (n,) of the review that it is from, or 0
    lengths: np.ndarray  # (n,) in pieces
    sentences: np.ndarray  # (n, 3) labels, with the strength third
    pieces: np.ndarray  # (p,) ids
    words: np.ndarray  # (p, 3) labels, with the chance of being a target third

    @classmethod
    def load(cls, path: Path) -> "Examples":
        with np.load(path) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(path, **self._asdict())


def batches(lengths: np.ndarray, numbers: np.ndarray, size: int) -> Iterator[np.ndarray]:
    """Share out some sentences' numbers among batches of one length and about `size` pieces."""
    numbers = numbers[np.argsort(lengths[numbers], kind="stable")]
    edges = np.flatnonzero(np.diff(lengths[numbers], prepend=0, append=0))
    for start, stop in pairwise(edges.tolist()):
        count = -(-(stop - start) * (int(lengths[numbers[start]]) + 2) // size)
        yield from np.array_split(numbers[start:stop], min(count, stop - start))


@torch.no_grad()
def predict(
    tagger: Tagger, pieces: np.ndarray, lengths: np.ndarray, device: torch.device
) -> tuple[np.ndarray, np.ndarray]:
    """The (n, 4) rows of the sentences and the (p, 4) rows of the pieces, as in a Reading."""
    tagger.to(device)
    sentences, words = torch.zeros(len(lengths), 4), torch.zeros(len(pieces), 4)
    starts = np.cumsum(lengths) - lengths
    for batch in batches(lengths, np.arange(len(lengths)), 8000):
        places = starts[batch, None] + np.arange(lengths[batch[0]])
        with mixed_precision(device):
            output = tagger(with_ends(torch.from_numpy(pieces[places]).to(device)))
        sentences[batch] = output.sentences.float().cpu()
        words[torch.from_numpy(places)] = output.words[:, 1:-1].float().cpu()
    for scores in (sentences, words):
        scores[:, :3] = scores[:, :3].softmax(1)
    words[:, 3].sigmoid_()
    return sentences.numpy(), words.numpy()
