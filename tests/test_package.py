"""What the package declares agrees with what it does."""

import ast
import json
import re
import sys
from configparser import ConfigParser
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import spacy_syntsent
from scripts import list_spellings

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "spacy_syntsent"
SETUP = ConfigParser()
SETUP.read(ROOT / "setup.cfg")


def requirements(text):
    found = map(Requirement, filter(None, text.splitlines()))
    return {canonicalize_name(item.name): item for item in found}


def imports(path):
    package = ".".join(path.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_the_pipelines_ask_for_the_spacy_that_the_package_does():
    wanted = requirements(SETUP["options"]["install_requires"])["spacy"].specifier
    metas = [json.loads(path.read_text("utf-8")) for path in PACKAGE.rglob("meta.json")]
    assert len(metas) == 3
    for meta in metas:
        assert (meta["spacy_version"], meta["version"]) == (wanted, spacy_syntsent.__version__)


def test_every_import_is_declared():
    lists = [SETUP["options"]["install_requires"], *SETUP["options.extras_require"].values()]
    declared, homes = requirements("\n".join(lists)), packages_distributions()
    paths = [*PACKAGE.rglob("*.py"), *(ROOT / "scripts").rglob("*.py")]
    used = {name.partition(".")[0] for path in paths for name in imports(path)}
    missing = [
        name
        for name in used - sys.stdlib_module_names - {"spacy_syntsent", "scripts"}
        if not declared.keys() & set(map(canonicalize_name, homes.get(name, [name])))
    ]
    assert missing == []


def test_imports_run_one_way():
    graph = {}
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        found = (re.match(r"spacy_syntsent\.(\w+)", name) for name in imports(path))
        graph.setdefault(own, set()).update({match[1] for match in found if match} - {own})
    list(TopologicalSorter(graph).static_order())  # it refuses a cycle
    assert graph["sentiment"] <= {"errors", "memo", "spelling"}
    assert not graph["learning"] & {"jobs", "pipeline"}
    assert {name for name in graph if "learning" in graph[name]} <= {"cli", "pipeline"}


@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_spellings_are_made_from_the_shipped_words(lang, tmp_path, monkeypatch):
    """A stale table reads a real word that has left the lexicon as a slip for another."""
    monkeypatch.chdir(ROOT)
    list_spellings.main(lang, tmp_path / "spellings.tsv")
    shipped = (PACKAGE / "data" / lang / "spellings.tsv").read_bytes()
    is_current = (tmp_path / "spellings.tsv").read_bytes() == shipped
    assert is_current, "run `spacy project run list-spellings`"
