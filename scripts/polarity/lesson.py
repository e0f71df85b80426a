"""The loss of a network on a batch of Examples, with or without a guide."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .examples import UNKNOWN, Examples, mixed_precision, with_ends
from .network import SPECIAL_PIECES, Output, Tagger

_NEIGHBOURS = 10
_REPLACED = 0.2  # the share of an altered sentence's pieces


def _targets(labels: Tensor) -> Tensor:
    """(..., 3) labels in percent as (..., 4) rows like a Reading's, with NaN where unknown."""
    negative, positive, third = torch.where(labels == UNKNOWN, torch.nan, labels / 100).unbind(-1)
    return torch.stack([negative, (1 - negative - positive).clamp(min=0), positive, third], -1)


def _cross_entropy(logits: Tensor, chances: Tensor) -> Tensor:
    return -(chances.nan_to_num() * logits.log_softmax(-1)).sum(-1)


def _word_loss(logits: Tensor, words: Tensor) -> Tensor:
    target = words[..., 3]
    polarity = _cross_entropy(logits[..., :3], words[..., :3]) * (0.3 + target.nan_to_num(1.0))
    is_target = functional.binary_cross_entropy_with_logits(
        logits[..., 3], target.nan_to_num(), ~target.isnan(), reduction="sum"
    )
    return 0.5 * polarity.sum() + 0.15 * is_target


class Lesson(nn.Module):
    """Holds the examples on the device, and what is learned beside the network and then dropped."""

    def __init__(
        self,
        tagger: Tagger,
        guide: Tagger | None,
        examples: Examples,
        stage: dict[str, Any],
        gold: dict[str, Any],
        device: torch.device,
    ) -> None:
        super().__init__()
        self.tagger, self.guide, self.stage, self.device = tagger, guide, stage, device
        self.lengths = examples.lengths
        arrays = {**examples._asdict(), "starts": np.cumsum(self.lengths) - self.lengths}
        del arrays["corpora"]
        self.arrays = {key: torch.from_numpy(value).to(device) for key, value in arrays.items()}
        # Each corpus draws the edge of neutral elsewhere, so its logits get a bias of their own.
        sources = [gold.get(name, {"use": "", "edge": True}) for name in examples.corpora]
        self.biases = nn.Parameter(torch.zeros(len(sources), 2, 3))
        self.has_bias = torch.tensor([not s.get("edge") for s in sources], device=device)
        self.no_neutral = torch.tensor(
            [[0, -1e4 * ("signs" in s["use"]), 0] for s in sources], device=device
        )
        odds = stage.get("odds", {})
        self.corpus_odds, self.star_odds = (
            torch.tensor([odds.get(str(key), [1.0] * 3) for key in keys], device=device)
            for keys in (examples.corpora, range(6))
        )
        if guide:
            guide.requires_grad_(False)
            self.maps = nn.ModuleList(nn.Linear(tagger.width, guide.width) for _ in range(2))
            table = guide.encoder.get_input_embeddings().weight.to(device)[SPECIAL_PIECES:]
            table = functional.normalize(table - table.mean(0))
            nearest = [
                (part @ table.T).topk(_NEIGHBOURS + 1)[1][:, 1:] for part in table.split(999)
            ]
            self.neighbours = torch.cat(nearest) + SPECIAL_PIECES
        self.to(device)

    def altered(self, pieces: Tensor) -> Tensor:
        """New sentences: half get another's ending, and some pieces become similar ones."""
        count, length = pieces.shape
        joint = torch.randint(1, 2 * length, (count, 1), device=self.device)
        before = torch.arange(length, device=self.device) < joint
        pieces = torch.where(before, pieces, pieces.roll(1, 0))
        choice = torch.randint_like(pieces, _NEIGHBOURS)
        similar = self.neighbours[(pieces - SPECIAL_PIECES).clamp(min=0), choice]
        share = torch.rand(count, 1, device=self.device) * 2 * _REPLACED
        return torch.where(torch.rand(pieces.shape, device=self.device) < share, similar, pieces)

    def forward(self, batch: np.ndarray, progress: float) -> Tensor:
        """The loss, summed over the sentences with these numbers."""
        numbers, arrays = torch.from_numpy(batch).to(self.device, non_blocking=True), self.arrays
        places = torch.arange(self.lengths[batch[0]], device=self.device)
        places = arrays["starts"][numbers, None] + places
        pieces, corpus = arrays["pieces"][places].long(), arrays["corpus"][numbers].long()
        sentences, words = _targets(arrays["sentences"][numbers]), _targets(arrays["words"][places])
        new = round(len(batch) * self.stage.get("altered", 0)) if self.guide else 0
        if new:
            pieces[:new] = self.altered(pieces[:new])
        with mixed_precision(self.device):
            output = self.tagger(with_ends(pieces))
            model = self.guide(with_ends(pieces)) if self.guide else None
            loss = self._state_loss(output, model) * 0.15 * (1 - 0.9 * progress) if model else 0
        if new and model:  # the guide labels the new sentences, at the places of the old labels
            said, of_words = model.sentences[:new].float(), model.words[:new, 1:-1].float()
            sentences[:new] = torch.cat([said[:, :3].softmax(1), said[:, 3:]], 1)
            target = of_words[..., 3:].sigmoid()
            skipped = words[:new, :, :1].isnan() & (target < 0.1)
            chances = of_words[..., :3].softmax(2).masked_fill(skipped, torch.nan)
            words[:new] = torch.cat([chances, target], 2)
        odds = self.corpus_odds[corpus] * self.star_odds[arrays["stars"][numbers].long()]
        chances = functional.normalize(sentences[:, :3] * odds, p=1)
        bias = self.biases[corpus] * self.has_bias[corpus, None, None]
        logits = output.sentences[:, :3].float() + bias[:, 0] + self.no_neutral[corpus]
        strength = output.sentences[:, 3].float()
        error = (strength - sentences[:, 3].nan_to_num()) * ~sentences[:, 3].isnan()
        word_logits = output.words[:, 1:-1].float() + functional.pad(bias[:, 1:], (0, 1))
        loss += _cross_entropy(logits, chances).sum() + error.square().sum()
        return loss + _word_loss(word_logits, words)

    def _state_loss(self, output: Output, model: Output) -> Tensor:
        """How far each piece's middle and last states lie from the guide's, through linear maps."""
        errors = []
        for project, depth in zip(self.maps, (0.5, 1), strict=True):
            ours, theirs = (o.layers[round(depth * (len(o.layers) - 1))] for o in (output, model))
            ours, theirs = (functional.layer_norm(x, x.shape[-1:]) for x in (project(ours), theirs))
            errors.append(functional.mse_loss(ours, theirs, reduction="sum") / theirs.shape[-1])
        return errors[0] + errors[1]
