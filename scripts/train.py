"""Run `spacy train`, and carry on from the last checkpoint if it was interrupted.

Options after the two paths override the config, as they do for `spacy train`. A resumed run has
the weights and the learning rate of the checkpoint; the optimizer's averages start afresh.
"""

import hashlib
from pathlib import Path

import srsly
import typer
from spacy.cli._util import parse_config_overrides, setup_gpu
from spacy.training.initialize import init_nlp
from spacy.training.loop import train as run_training
from spacy.util import load_config
from thinc.api import Config

app = typer.Typer()


def train(config: Config, output: Path, gpu: int = -1) -> None:
    config = config.interpolate()
    run, steps = _fingerprint(config), config["training"]["max_steps"]
    saved = output / "model-last" / "meta.json"
    progress = srsly.read_json(saved).get("progress", {}) if saved.exists() else {}
    done = progress["step"] if progress.get("run") == run else 0
    if done >= steps:
        print(f"{output} is already trained")
        return
    if done:
        print(f"Resuming at step {done} of {steps}")
        config["components"]["head_tagger"] = {"source": str(saved.parent)}
        config["training"].update(max_steps=steps - done, seed=config["training"]["seed"] + done)
        config["training"]["optimizer"]["learn_rate"]["done"] = done
    config["training"]["before_update"] = {"@callbacks": "spacy_syntsent.note_step.v1"}
    setup_gpu(gpu)
    nlp = init_nlp(config, use_gpu=gpu)
    nlp.meta["progress"] = {"run": run, "step": done, "resumed_at": done}
    output.mkdir(parents=True, exist_ok=True)
    run_training(nlp, output, use_gpu=gpu)


def _fingerprint(config: Config) -> str:
    """What must be unchanged for a checkpoint to belong to this run: the config and the data."""
    digest = hashlib.sha256(config.to_str().encode())
    for path in filter(None, (config["paths"].get(name) for name in ("train", "taught"))):
        digest.update(Path(path).read_bytes())
    return digest.hexdigest()


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def main(context: typer.Context, config: Path, output: Path, gpu: int = -1) -> None:
    train(load_config(config, overrides=parse_config_overrides(context.args)), output, gpu)


if __name__ == "__main__":
    app()
