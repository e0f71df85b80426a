"""The readers, batcher, schedule, callback and optimizer that the training configs name."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.util import registry
from thinc.api import Optimizer, warmup_linear


@registry.readers("spacy_syntsent.TypedCorpus.v1")
def make_typed_corpus(
    *, gold: Path, taught: Path | None = None, gold_weight: int = 1, augment: float = 1.0
) -> Callable:
    from .corpus import TypedCorpus

    return TypedCorpus([Path(gold)] * gold_weight + ([Path(taught)] if taught else []), augment)


@registry.readers("spacy_syntsent.GoldSentences.v1")
def make_gold_sentences(*, path: Path, limit: int | None = None) -> Callable:
    from .corpus import gold_sentences

    return partial(gold_sentences, path=Path(path), limit=limit)


@registry.batchers("spacy_syntsent.batch_by_length.v1")
def make_batcher(*, words: int, pool: int = 2000) -> Callable:
    from .corpus import batch_by_length

    return partial(batch_by_length, words=words, pool=pool)


@registry.schedules("spacy_syntsent.warmup_linear.v1")
def make_schedule(*, rate: float, warmup: float, steps: int, done: int = 0) -> Iterable[float]:
    """Rise over the `warmup` share of the steps, then fall to 0. A resumed run skips `done`."""
    rates: Iterator[float] = iter(warmup_linear(rate, int(warmup * steps), steps))
    return islice(rates, done, None)


@registry.callbacks("spacy_syntsent.note_step.v1")
def make_step_note() -> Callable[[Language, dict], None]:
    """Keep the step in the pipeline's meta, so that a checkpoint says how far it came."""

    def note_step(nlp: Language, info: dict) -> None:
        progress = nlp.meta.setdefault("progress", {})
        progress["step"] = progress.get("resumed_at", 0) + info["step"]

    return note_step


@registry.optimizers("spacy_syntsent.TorchOptimizer.v1")
def make_optimizer(
    *,
    learn_rate: Iterable[float],
    output_boost: float = 1.0,
    weight_decay: float = 0.01,
    beta2: float = 0.98,
    eps: float = 1e-8,
) -> Optimizer:
    from .optimizer import TorchOptimizer

    return TorchOptimizer(learn_rate, output_boost, weight_decay, beta2, eps)
