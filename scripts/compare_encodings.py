"""Train the small encoder with each encoding, for the same steps, and compare them on dev."""

from pathlib import Path

import srsly
import typer
from spacy.util import load_config

from spacy_syntsent import encodings

from .tables import print_table
from .train import train


def main(corpus: Path, output: Path, lang: str = "en", steps: int = 600) -> None:
    rows = []
    for encoding, layer in [
        *((name, "linear") for name in sorted(encodings.get_all())),
        ("relative", "pairwise"),
    ]:
        architecture = f"spacy_syntsent.{layer.title()}Tagger.v1"
        overrides = {
            "nlp.lang": lang,
            "vars.steps": steps,
            "training.eval_frequency": steps,
            "paths.train": str(corpus / "train.spacy"),
            "paths.dev": str(corpus / "dev.spacy"),
            "components.head_tagger.encoding": encoding,
            "components.head_tagger.model.@architectures": architecture,
        }
        run = output / f"{encoding}-{layer}"
        train(load_config("configs/gold.cfg", overrides=overrides), run)
        scores = srsly.read_json(run / "model-last" / "meta.json")["performance"]
        labels = srsly.read_json(run / "model-last" / "head_tagger" / "cfg")["labels"]
        rows.append(
            [encoding, layer, len(labels), 100 * scores["dep_uas"], 100 * scores["dep_las"]]
        )
    print_table(["Encoding", "Output layer", "Labels", "UAS", "LAS"], rows)


if __name__ == "__main__":
    typer.run(main)
