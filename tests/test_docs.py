"""The manual runs as it is shown, and names all that a user can set.

`REWRITE_DOCS=1 pytest tests/test_docs.py` puts the real output in place of any that differs. A line
of "..." stands for lines that are cut, and stays. A table in a block, such as ```csv, is saved for
the examples under the last such file name before it.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from difflib import SequenceMatcher
from pathlib import Path
from types import SimpleNamespace

import catalogue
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
CONSOLE = re.compile(r"^```console\n(.*?)^```", re.S | re.M)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
TABLE = re.compile(r"^```(csv|tsv)\n(.*?)^```", re.S | re.M)
CUT = re.compile(r"^( *\.\.\.\n)", re.M)
COLOUR = re.compile(r"\x1b\[[\d;]*m")
PEER = "en_core_web_sm"  # it is not on PyPI, so its snippet runs only where it is installed


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def in_code(page):
    return set(re.findall(r"`([^`\n]+)`", read(page)))


def pages_with(pattern):
    return [page.relative_to(ROOT).as_posix() for page in PAGES if pattern.search(read(page))]


def bring_files(page):
    """Put the examples, and the tables that a page shows, in the working folder."""
    shutil.copytree(ROOT / "examples", "examples")
    for table in TABLE.finditer(text := read(page)):
        for name in re.findall(rf"([\w-]+\.{table[1]})`", text[: table.start()])[-1:]:
            Path(name).write_text(table[2], encoding="utf-8")


def cut_like(shown, printed):
    """Return what was printed, with the cuts that the page has, and as many lines between them."""
    lines = [f"{line.rstrip()}\n" for line in printed.splitlines()]
    parts = CUT.split(shown)
    if len(parts) == 1:
        return "".join(lines)
    place = 0
    for number in range(0, len(parts), 2):
        part, size = parts[number], parts[number].count("\n")
        windows = {at: "".join(lines[at : at + size]) for at in range(place, len(lines) + 1)}
        if number == len(parts) - 1:
            place = max(place, len(lines) - size)
        elif number:
            place = max(windows, key=lambda at: SequenceMatcher(None, part, windows[at]).ratio())
        parts[number], place = windows[place], min(place + size, len(lines))
    return "".join(parts)


def check_outputs(page, outputs):
    """Compare a page with what was printed. `outputs` has that by the span that shows it."""
    real = text = read(page)
    for (start, stop), printed in sorted(outputs.items(), reverse=True):
        real = real[:start] + cut_like(text[start:stop], printed) + real[stop:]
    if os.environ.get("REWRITE_DOCS"):
        (ROOT / page).write_text(real, encoding="utf-8")
    else:
        assert text == real, f"to mend {page}: REWRITE_DOCS=1 pytest tests/test_docs.py"


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ("a\n", "a\nb\nc\nd\n"),
        ("x\n...\n", "a\n...\n"),
        ("...\nx\n", "...\nd\n"),
        ("a\n...\nc\n  ...\n", "a\n...\nc\n  ...\n"),
        ("...\nc\n...\nb\n...\n", "...\nc\n...\nd\n...\n"),
    ],
)
def test_a_cut_hides_lines_but_no_wrong_one(shown, expected):
    assert cut_like(shown, "a\nb  \nc\nd\n") == expected


@pytest.fixture
def shell(syntsent, monkeypatch):
    """Return what a line prints on a terminal of 100 columns. `syntsent` runs in this process."""
    for name, value in {"COLUMNS": "100", "LINES": "25", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)

    def in_shell(line, given=""):
        done = subprocess.run(line, shell=True, input=given, capture_output=True, encoding="utf-8")
        return done.stdout + done.stderr

    def run(line):
        if not line.startswith("syntsent "):
            return in_shell(line)
        first, _, rest = line.replace("\\\n", " ").partition(" | ")
        words = shlex.split(first)[1:]
        is_quiet = "2>/dev/null" in words
        with monkeypatch.context() as patch:
            patch.setattr(sys.stdout, "isatty", lambda: not rest)
            if not (rest or is_quiet):
                # Notes keep their place among the results, and no progress bar is drawn.
                screen = {"write": sys.stdout.write, "flush": sys.stdout.flush}
                patch.setattr(sys, "stderr", SimpleNamespace(**screen, isatty=lambda: False))
            result = syntsent(*(word for word in words if word != "2>/dev/null"))
        notes = "" if is_quiet else result.err + (f"{result.error}\n" if result.error else "")
        return notes + in_shell(rest, result.out) if rest else COLOUR.sub("", result.out) + notes

    return run


@pytest.mark.parametrize("page", pages_with(CONSOLE))
def test_commands_print_what_the_page_shows(page, shell):
    bring_files(page)
    text, outputs = read(page), {}
    for block in CONSOLE.finditer(text):
        assert block[1].startswith("$ ")
        for command in COMMAND.finditer(text, *block.span(1)):
            outputs[command.span(2)] = shell(command[1])
    check_outputs(page, outputs)


@pytest.mark.parametrize("page", pages_with(SNIPPET))
def test_snippets_print_what_the_page_shows(page, pipelines, monkeypatch, capsys, tmp_path):
    load, load_any = spacy_syntsent.load, spacy.load

    def load_once(lang, **settings):
        return load(lang, **settings) if settings else pipelines[lang]

    def load_any_once(name, **settings):
        return (
            load_once("en", **settings) if name == "spacy_syntsent" else load_any(name, **settings)
        )

    monkeypatch.setattr(spacy, "load", load_any_once)
    monkeypatch.setitem(vars(spacy_syntsent), "load", load_once)
    monkeypatch.chdir(tmp_path)
    bring_files(page)
    names, outputs, components = {}, {}, pipelines["en"].pipe_names
    try:
        for snippet in SNIPPET.finditer(read(page)):
            if PEER not in snippet[1] or spacy.util.is_package(PEER):
                exec(snippet[1], names)
                printed = capsys.readouterr().out
                assert bool(printed) == bool(snippet[2]), snippet[1]
                outputs |= {snippet.span(2): printed} if printed else {}
    finally:
        catalogue.REGISTRY.pop(("spacy_syntsent", "lexicons", "wine"), None)
        for added in set(pipelines["en"].pipe_names) - set(components):
            pipelines["en"].remove_pipe(added)
    check_outputs(page, outputs)


def test_the_demo_is_the_first_command_of_the_readme():
    command = re.search(r"^\$ (syntsent .*)", read("README.md"), re.M)[1]
    assert f"$(BIN)/{command}\n" in read("Makefile")


def test_every_rule_and_preset_is_described():
    names = {lean.LEAN, *presets.PRESETS, *(rule.name for rule in presets.ALL_RULES)}
    assert not names - in_code("docs/rules.md")


def test_the_table_of_rules_has_todays_in_their_order():
    table = read("docs/rules.md").partition("## Presets")[0]
    listed = re.findall(r"^\| `(\w+)` \|", table, re.M)
    assert listed == list(dict.fromkeys(rule.name for rule in presets.DEFAULT.rules))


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
