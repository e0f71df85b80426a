"""The small transformer that ships in the wheel, in its trainable form."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from thinc.api import Model
from torch import Tensor, nn
from torch.nn import functional

from .features import FORM, feature_rows, word_features
from .torch_wrapper import constants, wrap
from .types import Batch

REACH = 16  # attention tells distances apart up to this many words
KERNEL = 3


def offsets(length: int, reach: int, device: torch.device) -> Tensor:
    """(T, T): the offset from word i to word j, clipped to ±reach and counted from 0."""
    places = torch.arange(length, device=device)
    return (places - places[:, None]).clamp(-reach, reach) + reach


class Block(nn.Module):
    """Attention with a bias by distance, beside a depthwise convolution; then a
    feed-forward net.
    """

    def __init__(self, width: int, hidden: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.heads = heads
        self.dropout = dropout
        self.attention_norm = nn.LayerNorm(width)
        self.kernel = nn.Parameter(torch.randn(KERNEL, width) * 0.2)
        self.qkv = nn.Linear(width, 3 * width)
        self.merge = nn.Linear(width, width)
        # The heads start out looking left and right, near and far.
        distance = torch.arange(-REACH, REACH + 1.0)
        slopes = [-distance.abs() * 0.5 / 4 ** (head // 2) for head in range(heads)]
        sides = [2.0 * (distance * (-1) ** head <= 0) for head in range(heads)]
        self.distance_bias = nn.Parameter(torch.stack(slopes) - torch.stack(sides))
        self.feed_norm = nn.LayerNorm(width)
        self.expand = nn.Linear(width, hidden)
        self.reduce = nn.Linear(hidden, width)

    def forward(self, x: Tensor, real: Tensor, padding: Tensor) -> Tensor:
        count, length, width = x.shape
        normed = self.attention_norm(x)
        padded = functional.pad(normed * real, (0, 0, KERNEL // 2, KERNEL // 2))
        local = padded[:, :length] * self.kernel[0]
        for k in range(1, KERNEL):
            local = torch.addcmul(local, padded[:, k : k + length], self.kernel[k])
        qkv = self.qkv(normed + local).view(count, length, 3, self.heads, -1)
        query, key, value = qkv.permute(2, 0, 3, 1, 4).contiguous()
        bias = self.distance_bias[:, offsets(length, REACH, x.device)] + padding
        weights = (query @ key.mT * query.shape[-1] ** -0.5 + bias).softmax(-1)
        seen = (weights @ value).transpose(1, 2).reshape(count, length, width)
        x = x + local + self._drop(self.merge(seen))
        return x + self._drop(self.reduce(self.expand(self.feed_norm(x)).relu()))

    def _drop(self, x: Tensor) -> Tensor:
        return functional.dropout(x, self.dropout, self.training)


class SmallEncoder(nn.Module):
    vectors: Tensor

    def __init__(
        self,
        width: int,
        depth: int,
        hidden: int,
        heads: int,
        dropout: float,
        feature_dropout: float,
    ) -> None:
        super().__init__()
        self.feature_dropout = feature_dropout
        # Frequent features have a learned row. A form may also have a fixed, pretrained vector.
        self.table = nn.Parameter(torch.zeros(1, width))
        self.register_buffer("vectors", torch.zeros(1, 1))
        self.projection = nn.Parameter(torch.zeros(1, width))
        self.blocks = nn.ModuleList(Block(width, hidden, heads, dropout) for _ in range(depth))
        self.norm = nn.LayerNorm(width)

    def resize(self, learned: int, vectors: np.ndarray) -> None:
        width, device = self.table.shape[1], self.table.device
        self.table.data = torch.randn(learned + 1, width, device=device) * 0.1
        self.table.data[0] = 0
        self.vectors = torch.as_tensor(vectors, dtype=torch.float32, device=device)
        self.projection.data = torch.randn(vectors.shape[1], width, device=device) * 0.03

    def embeddings(self) -> Tensor:
        """(features + 1, width): all that each feature adds to a word."""
        rows = self.vectors @ self.projection
        rows[: len(self.table)] += self.table
        return rows

    def forward(self, rows: Tensor, real: Tensor) -> tuple[Tensor]:
        """(B, T, features) rows and (B, T) flags of real words give (B, T, width)."""
        learned, forms = self._drop(rows * (rows < len(self.table))), self._drop(rows[..., 0])
        x = functional.embedding_bag(learned.flatten(0, 1), self.table, mode="sum", padding_idx=0)
        x = x.view(*real.shape, -1) + self.vectors[forms] @ self.projection
        padding = ~real[:, None, None, :] * -1e4
        for block in self.blocks:
            x = block(x, real[..., None], padding)
        return (self.norm(x),)

    def _drop(self, rows: Tensor) -> Tensor:
        if not self.training:
            return rows
        return rows * (torch.rand(rows.shape, device=rows.device) >= self.feature_dropout)


def small_encoder(
    module: SmallEncoder, max_features: int, min_count: int, vectors: str | None
) -> Model[Batch, np.ndarray]:
    attrs: dict[str, Any] = {"features": [], "max_features": max_features}
    attrs |= {"min_count": min_count, "vectors": vectors}
    dims = {"nO": module.table.shape[1]}
    layers = [wrap(module)]
    return Model("small_encoder", _forward, init=_init, layers=layers, dims=dims, attrs=attrs)


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[np.ndarray, Callable]:
    rows = feature_rows(model.attrs, batch).astype(np.int64)
    layer = model.layers[0]
    (vectors,), backprop = layer(constants(layer, rows, batch.words > 0), is_train)
    return vectors, lambda gradient: backprop([gradient])


def _init(model: Model, X: Batch, Y: None = None) -> None:
    """Choose the features from all the training words."""
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for word, count in Counter(X.words.ravel().tolist()).most_common():
        if "@" in X.strings[word][1:]:
            continue  # people's addresses must not be saved with a model
        features = word_features(X.strings[word])
        counts.update(dict.fromkeys(filter(None, features), count))
        spellings.setdefault(features[0], X.strings[word].lower())
    features = [f for f, count in counts.most_common() if count >= model.attrs["min_count"]]
    limit = model.attrs["max_features"]
    learned = min(len(features), limit)
    if model.attrs["vectors"]:
        from .word_vectors import WordVectors

        source = WordVectors(model.attrs["vectors"])
        for word in source.words():
            spellings.setdefault(FORM + word, word)
        features = list(dict.fromkeys([*features, *spellings]))[:limit]
        vectors = source.vectors(["", *(spellings.get(feature, "") for feature in features)])
    else:
        features = features[:limit]
        vectors = np.zeros((len(features) + 1, 1))
    model.attrs["features"] = features
    model.layers[0].shims[0]._model.resize(learned, vectors)
