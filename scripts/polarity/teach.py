"""Run one stage of configs/polarity.toml: train the teacher, a guide or the student."""

import time
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import numpy as np
import torch
import typer
from torch import nn

from spacy_syntsent.parser.training.muon import Muon

from .examples import Examples, batches, device_of, read_config
from .lesson import Lesson
from .network import Tagger
from .start import starting_network

WARM_UP = 0.03
WEIGHT_DECAY = 0.01
BIAS_RATE = 2e-3


def schedule(
    examples: Examples, times: dict[str, float], stage: dict[str, Any]
) -> Iterator[tuple[np.ndarray, float]]:
    """Batches in random order, each with the share of all epochs that came before it."""
    random = np.random.default_rng(stage.get("seed", 0))
    by_corpus = [
        next((count for pattern, count in times.items() if fnmatch(name, pattern)), 1)
        for name in examples.corpora
    ]
    counts = np.array(by_corpus)[examples.corpus]
    for epoch in range(stage["epochs"]):
        drawn = (counts + random.random(len(counts))).astype(int)
        numbers = random.permutation(np.repeat(np.arange(len(counts)), drawn))
        parts = list(batches(examples.lengths, numbers, stage["batch"]))
        for done, part in enumerate(random.permutation(len(parts))):
            yield parts[part], (epoch + (done + 0.5) / len(parts)) / stage["epochs"]


def optimizers(lesson: Lesson, stage: dict[str, Any]) -> list[torch.optim.Optimizer]:
    """AdamW, and with `muon` Muon for the blocks' matrices. Each group has its peak `rate`."""
    muons, matrices, vectors = [], list[nn.Parameter](), list[nn.Parameter]()
    for name, weights in lesson.named_parameters():
        if not weights.requires_grad or weights is lesson.biases:
            continue
        if weights.ndim == 2 and ".layer." in name and stage.get("muon"):
            muons.append(Muon(weights, stage.get("decay", WEIGHT_DECAY)))
        else:
            (matrices if weights.ndim == 2 else vectors).append(weights)
    groups: list[dict[str, Any]] = [
        {"params": matrices, "weight_decay": stage.get("decay", WEIGHT_DECAY)},
        {"params": vectors},
        {"params": [lesson.biases], "rate": BIAS_RATE},
    ]
    return [torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True), *muons]


def teach(lesson: Lesson, steps: Iterator[tuple[np.ndarray, float]], minutes: float) -> None:
    stage, started, losses, tenths = lesson.stage, time.monotonic(), [], 0
    parts = optimizers(lesson, stage)
    lesson.tagger.train(bool(stage.get("dropout")))
    for batch, share in steps:
        seconds = time.monotonic() - started
        if (progress := max(share, seconds / (60 * minutes))) >= 1:
            break
        loss = lesson(batch, progress) / stage["batch"]
        loss.backward()
        nn.utils.clip_grad_norm_(lesson.parameters(), 1.0)
        height = min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        with torch.no_grad():
            for optimizer in parts:
                for group in optimizer.param_groups:
                    group["lr"] = group.get("rate", stage["rate"]) * height
                optimizer.step()
        lesson.zero_grad()
        losses.append(loss.detach())
        if int(10 * progress) > tenths:
            mean, epochs = torch.stack(losses).mean(), share * stage["epochs"]
            print(f"{progress:.0%}: {seconds:.0f} s, {epochs:.1f} epochs, loss {mean:.4f}")
            losses, tenths = [], int(10 * progress)
    lesson.tagger.eval()


def settings_of(recipe: dict[str, Any], stage: str) -> dict[str, Any]:
    """Return a stage's settings, with those of the stage that it is `like`."""
    like = recipe[stage].get("like")
    return (settings_of(recipe, like) if like else {}) | recipe[stage]


def main(
    config: Path,
    stage: str,
    examples: Path,
    start: str,
    output: Path,
    guide: Path | None = None,
    tokenizer: str | None = typer.Option(None, help="Cut START's pieces down to this one's."),
    gpu: int = -1,
    minutes: float = typer.Option(float("inf"), help="Hurry the schedule to end by then."),
) -> None:
    """START is the pretrained model, or the folder, that the weights start from."""
    recipe, packed = read_config(config), Examples.load(examples)
    settings = settings_of(recipe, stage)
    gold = recipe["gold"].get(settings.get("gold"), {})
    times = {name: source.get("times", 1) for name, source in gold.items()}
    torch.manual_seed(settings.get("seed", 0))
    tagger = starting_network(start, settings, tokenizer)
    model = Tagger.load(guide) if guide else None
    lesson = Lesson(tagger, model, packed, settings, gold, device_of(gpu))
    teach(lesson, schedule(packed, times | settings.get("times", {}), settings), minutes)
    tagger.save(output)


if __name__ == "__main__":
    typer.run(main)
