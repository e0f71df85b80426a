"""Put a recipe's treebanks in assets/treebanks, from the downloads or from a local folder.

weasel carries on after a failed download or a wrong checksum, so the checks are made here.
"""

import gzip
import hashlib
import tomllib
from pathlib import Path

import typer

from .recipe import load_recipe

CHECKSUMS = Path(__file__).parent.parent / "configs" / "checksums.toml"


def main(recipe: Path, assets: Path, data: str = "") -> None:
    loaded, checksums = load_recipe(recipe), tomllib.loads(CHECKSUMS.read_text())
    for name in sorted({part.file for part in [*loaded.train, loaded.dev, *loaded.test]}):
        plain = Path(data, name) if data else assets / "downloads" / name.removeprefix("treebanks/")
        packed = plain.with_name(f"{plain.name}.gz")
        if not plain.exists() and not packed.exists():
            raise SystemExit(f"{plain} is missing: run `spacy project assets`, or see docs/data.md")
        content = plain.read_bytes() if plain.exists() else gzip.decompress(packed.read_bytes())
        found = hashlib.sha256(content).hexdigest()
        if checksums.get(name, found) != found:
            raise SystemExit(f"{plain} has the checksum {found}, not the one in {CHECKSUMS.name}")
        (assets / name).parent.mkdir(parents=True, exist_ok=True)
        (assets / name).write_bytes(content)
        print(f"{assets / name}: {'checked' if name in checksums else 'no checksum is listed'}")


if __name__ == "__main__":
    typer.run(main)
