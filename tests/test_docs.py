"""The manual runs as it is shown, and names all that a user can set."""

import re
from pathlib import Path

import pytest
import spacy
import typer

import spacy_syntsent
from spacy_syntsent import cli
from spacy_syntsent.sentiment import presets, schema
from spacy_syntsent.sentiment.rules import lean

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")])
SNIPPET = re.compile(r"^```python\n(.*?)```\n(?:\n```text\n(.*?)```\n)?", re.S | re.M)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def in_code(page):
    return set(re.findall(r"`([^`\n]+)`", read(page)))


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/recipes.md"])
def test_snippets_print_what_the_page_shows(page, pipelines, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(spacy, "load", {"spacy_syntsent": pipelines["en"]}.__getitem__)
    monkeypatch.setitem(vars(spacy_syntsent), "load", pipelines.__getitem__)
    snippets, names, own = SNIPPET.findall(read(page)), {}, pipelines["en"].pipe_names
    assert snippets
    try:
        for code, shown in snippets:
            exec(code, names)
            assert capsys.readouterr().out == shown, code
    finally:
        for added in set(pipelines["en"].pipe_names) - set(own):
            pipelines["en"].remove_pipe(added)


def test_the_demo_is_the_first_command_of_the_readme():
    command = re.search(r"^\$ (syntsent .*)", read("README.md"), re.M)[1]
    assert f"$(BIN)/{command}\n" in read("Makefile")


def test_every_rule_and_weight_is_described():
    names = {lean.LEAN, *presets.PRESETS}
    for preset in presets.PRESETS.values():
        names |= {*preset.names, *preset.weights}
    assert not names - in_code("docs/rules.md")


def test_the_passes_are_listed_in_their_order():
    tables = read("docs/rules.md").partition("## Presets")[0]
    passes = *presets.DEFAULT.in_matching, *presets.DEFAULT.passes
    assert re.findall(r"^\| `(\w+)` \|", tables, re.M) == [rule.name for rule in passes]


@pytest.mark.parametrize(
    ("part", "names"), [("triggers", schema.ROLES), ("classes", schema.CLASSES)]
)
def test_every_role_and_class_has_its_gloss_in_the_english_grammar(part, names):
    grammar = read("spacy_syntsent/data/en/grammar.toml")
    section = grammar.partition(f"\n[{part}]")[2].partition("\n[")[0]
    assert set(re.findall(r"^# [A-Z].*\n(?:# )?(\w+) = \[", section, re.M)) == names


def test_every_command_and_option_is_described():
    app, page = typer.main.get_command(cli.app), read("docs/commands.md")
    params = [param for command in (app, *app.commands.values()) for param in command.params]
    options = {name for p in params for name in (*p.opts, *p.secondary_opts) if name[:2] == "--"}
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", page)) == options | {"--help"}
    assert not [name for name in app.commands if f"`{name}" not in page]


def test_every_public_name_is_described():
    page = read("docs/api.md")
    assert not [name for name in spacy_syntsent.__all__ if not re.search(rf"[.`]{name}\b", page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_resolve(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", read(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
