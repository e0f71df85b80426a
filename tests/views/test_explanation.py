import io
import pickle
import re
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image

import spacy_syntsent
from spacy_syntsent import InputError, render

TEXT = "The room wasn't very clean, but the staff were wonderful."
LONG = f"{TEXT}\nThere was no soap, and I hate the slow old lift that took us to our floor. " * 12


@pytest.fixture
def show(visit, tmp_path):
    def go(doc, screen="desktop", **options):
        render(doc, **options).save(tmp_path / "out.html")
        return visit(tmp_path / "out.html", screen)

    return go


def number(text):
    return float(re.sub("[^-.0-9]", "", text.replace("−", "-")))


@pytest.mark.parametrize("style", ["dep", "ent"])
@pytest.mark.parametrize("text", [TEXT, "", " ", "...", "It is not good {}\x01\nat all"])
def test_a_rendering_is_well_formed(en, tmp_path, markup, style, text):
    rendering = render(en(text.format(markup)), style=style)
    assert isinstance(rendering, str) and rendering in rendering._repr_html_()
    assert pickle.loads(pickle.dumps(rendering)) == rendering
    rendering.save(tmp_path / "out.html")
    rendering.save(tmp_path / "out.svg")
    root = ElementTree.parse(tmp_path / "out.svg").getroot()
    assert "Polarity" in "".join(root.itertext())
    assert not [element for element in root.iter() if element.tag.endswith(("img", "}u", "script"))]


def test_an_unknown_style(en):
    with pytest.raises(InputError, match="unknown style"):
        render(en(TEXT), style="span")


def test_a_span_is_drawn_alone(en):
    for style in ("dep", "ent"):
        drawn = render(en(TEXT)[7:], style)
        assert "wonderful" in drawn and "clean" not in drawn


@pytest.mark.parametrize("style", ["dep", "ent"])
def test_an_image_can_be_drawn_without_a_browser(en, tmp_path, style):
    render(en(LONG[:400]), style).save(tmp_path / "out.svg")
    png = resvg_py.svg_to_bytes(svg_path=str(tmp_path / "out.svg"))
    red, _, blue = np.array(Image.open(io.BytesIO(bytes(png))).convert("RGB"), int)[55:].T
    assert (red > blue + 100).sum() > 100 and (blue > red + 100).sum() > 100  # terms of both signs
    assert red[-8:].min() == red[:, -4:].min() == 255  # nothing runs off the edge


def test_named_entities_get_the_tone_toward_them(en, tmp_path):
    doc = en("Boeing is terrible, but Airbus is great.")
    doc.ents = [doc.char_span(0, 6, "ORG"), doc.char_span(24, 30, "<ORG>")]
    render(doc, "ent").save(tmp_path / "out.svg")
    for markup in render(doc, "ent"), (tmp_path / "out.svg").read_text("utf-8"):
        assert re.search(r"(?s)Boeing.*ORG −0.*Airbus.*&lt;ORG&gt; \+0", markup)


def test_a_term_of_the_taggers_is_named_as_such(en, show):
    doc = en("My parcel went to another country.")
    (term,) = (term for term in spacy_syntsent.explain(doc) if not term.prior)
    page = show(doc)
    assert re.search("context −0", page.inner_text("#text"))
    assert f"{term.span.text} starts with no value" in page.inner_text("#terms")


def test_a_phone_breaks_no_word(en, show):
    page = show(en("The receptionists were extraordinarily unprofessional."), "phone")
    broken = page.evaluate(
        """() => [...document.querySelectorAll("td, th, td *")].flatMap(e => [...e.childNodes])
          .filter(node => node.nodeType == 3).flatMap(node => [...node.data.matchAll(/\\w+/g)]
            .filter(word => {
              const range = new Range();
              range.setStart(node, word.index), range.setEnd(node, word.index + word[0].length);
              return range.getClientRects().length > 1;
            }).map(String))"""
    )
    assert broken == []


def test_each_arc_joins_a_word_to_its_head(en, show):
    doc = en(TEXT)
    strips = show(doc).locator(".tree svg")
    drawn = strips.evaluate_all(
        """strips => strips.map(strip => {
          const ends = own => [...strip.querySelectorAll(own)].map(e => e.getBBox())
            .map(box => [box.x, box.x + box.width, box.height]);
          const { x, width } = strip.viewBox.baseVal;
          return { x, width, word: ends(".word")[0], arcs: ends(".arc"),
                   heads: ends(".tip") };
        })"""
    )
    tokens = [token for token in doc if token.dep_ != "punct"]

    def token_at(x):
        return next(t for t, s in zip(tokens, drawn, strict=True) if x < s["x"] + s["width"])

    for token, strip in zip(tokens, drawn, strict=True):
        assert strip["x"] <= strip["word"][0] < strip["word"][1] <= strip["x"] + strip["width"]
        arcs = [{token_at(a), token_at(b)} for a, b, height in strip["arcs"] if height > 10]
        heads = [token_at((a + b) / 2) for a, b, _ in strip["heads"]]
        assert token.head == token or ({token, token.head} in arcs and token in heads)


def test_the_page_has_the_steps_the_targets_and_the_sum(en, show):
    doc = en(TEXT)
    page = show(doc)
    assert f"{doc._.stars} of 5 stars" in page.inner_text(".verdict")
    assert "what is judged" in page.inner_text(".legend")
    assert "negation “n't”: it is denied" in page.inner_text("#terms table")
    assert page.locator("#opinions b").all_text_contents() == ["room", "staff"]
    assert "n'tnegation" in page.locator("mark").all_text_contents()
    total, divisor, polarity = map(number, page.locator("#sum td:last-child").all_text_contents())
    assert total / divisor == pytest.approx(polarity, abs=0.002)
    weights = map(number, page.locator("td.weight").all_text_contents())
    assert 1 + sum(weights) == pytest.approx(divisor)
    assert "clean starts at +0." in page.inner_text("#terms table")
    assert "nsubj subject" in page.inner_text(".key")
    assert polarity == round(doc._.polarity, 3)
    colours = {
        page.locator(f".word:text-is('{word}')").evaluate("e => getComputedStyle(e).fill")
        for word in ("clean", "wonderful", "room", "very")
    }
    assert len(colours) == 4


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_a_long_text_comes_first_and_its_trees_fit_on_demand(en, show, screen):
    doc = en(LONG)
    page = show(doc, screen)
    assert page.locator(".tree:visible").count() == 0
    assert "absence “no”: something is missing" in page.inner_text("#terms")
    shares = map(number, page.locator("td.share").all_text_contents())
    assert sum(shares) == pytest.approx(round(doc._.polarity, 3))
    page.locator("summary").nth(1).click()
    boxes = page.locator("details[open] svg").evaluate_all(
        "all => all.map(e => [e.getBoundingClientRect(), e.width.baseVal.value])"
        ".map(([box, width]) => box.right <= innerWidth && box.width == width)"
    )
    assert len(boxes) > 12 and all(boxes)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_page_is_in_the_language_of_its_text_unless_asked(es):
    doc = es("La habitación no estaba limpia.")
    assert "negación" in render(doc) and "Polaridad −0," in render(doc, "ent")
    assert "Polarity −0." in render(doc, page_lang="en")


def test_the_terminal_glosses_the_rules_too(syntsent):
    assert re.search("negation +it is denied", syntsent("explain", "It was not clean.").out)


def test_markup_in_a_lexicon_term_stays_text(show, write_csv):
    words = write_csv("words.csv", [["term", "value"], ["<u>wow</u>", 0.5]])
    doc = spacy_syntsent.load(lexicons=[words])("It is <u>wow</u> today")
    assert doc._.polarity > 0
    page = show(doc)
    assert page.locator("u").count() == 0 and "<u>wow</u>" in page.inner_text("#terms table")
