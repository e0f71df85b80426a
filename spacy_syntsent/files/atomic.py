"""Outputs that appear under their names only when they are complete."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import InputError


def check_output(output: Path, *inputs: str | Path | None) -> None:
    """Refuse, before any work is done, an output that cannot or must not be written."""
    if not output.absolute().parent.is_dir():
        raise InputError(f"the folder {output.parent} does not exist")
    for path in (Path(name) for name in inputs if name and output.exists()):
        if path.exists() and (output.samefile(path) or output.resolve() in path.resolve().parents):
            problem = f"writing {output} would replace the input {path}"
            raise InputError(f"{problem}: choose another name")


def check_page_output(output: Path, *inputs: str | Path | None, image: bool = False) -> None:
    """Refuse, too, a page under a name such as report.xlsx, which would not open."""
    if output.suffix.lower() not in ("", ".html", ".htm", *[".svg"] * image):
        raise InputError(f"{output} would be a web page: end its name in .html{' or .svg' * image}")
    check_output(output, *inputs)


def check_folder_output(output: Path, *inputs: str | Path | None) -> None:
    """Refuse, too, a folder that is not empty: it may hold a table that the user has edited."""
    check_output(output, *inputs)
    if output.exists() and not (output.is_dir() and not any(output.iterdir())):
        raise InputError(f"{output} exists: choose another name, or remove it first")


@contextmanager
def finished(output: Path) -> Iterator[Path]:
    """A path to write a file or a folder to, which becomes `output` if all goes well.

    It is in a folder with a fixed name, so that a rerun removes what a killed run left.
    """
    folder = output.absolute().with_name(f".{output.name}.draft")
    folder.mkdir(mode=0o700, exist_ok=True)
    try:
        lock = FileLock(folder / "lock", timeout=0).acquire()
    except Timeout as error:
        raise InputError(f"another job is writing {output}") from error
    draft = folder / "work" / output.name
    try:
        with lock:
            shutil.rmtree(draft.parent, ignore_errors=True)
            draft.parent.mkdir()
            yield draft
            publish(draft, output)
    finally:
        shutil.rmtree(folder)


def publish(draft: Path, output: Path) -> None:
    if draft.is_file():
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if output.is_file():
            shutil.copymode(output, draft)
    elif output.is_dir():
        output.rmdir()
    draft.replace(output)
