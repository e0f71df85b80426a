import csv
import shutil

import pytest
from playwright.sync_api import sync_playwright

from spacy_syntsent import cli

WIDTHS = {"desktop": 1280, "phone": 360}


@pytest.fixture(scope="session")
def browser():
    if not (path := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def tab(browser):
    page, problems = browser.new_page(), []
    page.set_default_timeout(10_000)
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda own: own.is_navigation_request() or problems.append(own.url))
    return page, problems


@pytest.fixture
def visit(tab):
    """Open a file. The test fails if the page complains, or asks for anything else."""
    page, problems = tab
    problems.clear()

    def go(path, screen="desktop", address=""):
        page.goto("about:blank")
        page.emulate_media(media="screen")
        page.set_viewport_size({"width": WIDTHS[screen], "height": 800})
        page.goto(path.as_uri() + address)
        if page.locator("#text-data").count():
            page.wait_for_function("() => performance.getEntriesByName('texts').length")
        return page

    yield go
    assert problems == []


@pytest.fixture(scope="session")
def build(pipelines, tmp_path_factory):
    """Run a command on some rows, for a fixture that outlasts one test. It gives the output."""

    def run(command, rows, output, *options, name="in.csv"):
        folder = tmp_path_factory.mktemp("pages")
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("spacy_syntsent.jobs.scorer.load", lambda lang, **_: pipelines[lang])
            arguments = [command, folder / name, "-o", folder / output, *options]
            cli.app(list(map(str, arguments)), standalone_mode=False)
        return folder / output

    return run


@pytest.fixture(scope="session")
def markup():
    return '<img src=x onerror=alert(1)></script><u>"&amp;{x}<!--'
