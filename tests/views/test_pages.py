import shutil
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright

import spacy_syntsent
from spacy_syntsent import InputError, render

TEXT = "The room wasn't very clean, but the staff were wonderful.\nI hate the lift."
MARKUP = '<img src=x onerror=alert(1)></script><u>"&amp;{x}'


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Open a file. The test fails if the page complains, or asks for anything else."""
    page, problems = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("dialog", problems.append)
    page.on(
        "request", lambda request: request.is_navigation_request() or problems.append(request.url)
    )

    def go(path):
        page.goto(path.as_uri())
        return page

    yield go
    page.close()
    assert problems == []


@pytest.mark.parametrize("style", ["dep", "ent"])
@pytest.mark.parametrize("text", [TEXT, "", " ", f"It is not good {MARKUP}\x01"])
def test_a_rendering_is_well_formed(en, tmp_path, style, text):
    rendering = render(en(text), style=style)
    assert isinstance(rendering, str) and rendering in rendering._repr_html_()
    rendering.save(tmp_path / "out.svg")
    root = ElementTree.parse(tmp_path / "out.svg").getroot()
    assert "Polarity" in "".join(root.itertext())
    assert not [element for element in root.iter() if element.tag.endswith(("img", "}u", "script"))]


def test_an_unknown_style(en):
    with pytest.raises(InputError, match="unknown style"):
        render(en(TEXT), style="span")


def test_the_renderings_in_a_browser(en, visit, tmp_path):
    doc = en(TEXT)
    render(doc, "dep").save(tmp_path / "dep.html")
    page = visit(tmp_path / "dep.html")
    assert {"negation", "contrast"} <= set(
        page.locator("g[font-weight=bold] textPath").all_text_contents()
    )
    colours = {
        word: page.locator(f"tspan:text-is('{word}')").evaluate("e => getComputedStyle(e).fill")
        for word in ("clean", "wonderful", "room")
    }
    assert len(set(colours.values())) == 3
    render(doc, "ent").save(tmp_path / "ent.html")
    marks = visit(tmp_path / "ent.html").locator("mark").all_text_contents()
    assert "n'tnegation" in marks and any(mark.startswith("clean−0.") for mark in marks)


def test_markup_in_a_lexicon_term_stays_text(visit, write_csv, tmp_path):
    words = write_csv("words.csv", [["term", "value"], ["<u>wow</u>", 0.5]])
    doc = spacy_syntsent.load(lexicons=[words])("It is <u>wow</u> today")
    assert doc._.polarity > 0
    for style in ("dep", "ent"):
        render(doc, style).save(tmp_path / "out.html")
        page = visit(tmp_path / "out.html")
        assert (
            page.locator("u").count() == 0 and "<u>wow</u>" in page.locator("body").text_content()
        )


def test_a_report(syntsent, reviews, visit, tmp_path):
    assert (
        syntsent(
            "report", reviews, "-o", "out.html", "--group-by", "hotel", "--date-column", "date"
        ).error
        is None
    )
    page = visit(tmp_path / "out.html")
    assert "19 texts scored, and 1 left out" in page.locator(".note").first.text_content()
    assert page.locator(".js-plotly-plot").count() == 3
    assert page.get_by_role("heading", name="Agreement with rating").count() == 1
    target = page.locator("#criticised details", has=page.locator("summary", has_text="service"))
    assert not target.locator("blockquote").is_visible()
    target.locator("summary").click()
    assert "the service was slow" in target.locator("blockquote").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_markup_in_a_report_stays_text(syntsent, write_csv, visit, tmp_path):
    rows = [
        ["text", MARKUP, "rating"],
        *([f"The food {MARKUP} was great", "<b>x</b>", stars] for stars in (1, 5)),
    ]
    syntsent(
        "report",
        write_csv("<u>in.csv", rows),
        "-o",
        "out.html",
        "--group-by",
        MARKUP,
        "--lang",
        "en",
    )
    page = visit(tmp_path / "out.html")
    assert page.locator("img, u").count() == 0
    assert page.get_by_role("heading", name=f"By {MARKUP}").count() == 1
    assert "<u>in.csv" in page.title()
    assert page.locator("#groups .ytick").all_text_contents() == ["<b>x</b>"]
