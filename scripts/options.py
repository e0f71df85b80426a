"""The option that every step with corpora to read has."""

from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[
    Path, typer.Option(help="The folder that holds corpora/ and lexicons/ (docs/data.md).")
]
