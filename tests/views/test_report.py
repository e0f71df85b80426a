"""The report in a browser, on sixty hotels of which one is dirty."""

import csv
import datetime
import re
from collections import Counter
from itertools import cycle

import pytest

from spacy_syntsent.jobs.facets import in_order

OPTIONS = "--group-by", "hotel", "--date-column", "date", "--period", "quarter"
GOOD = "The staff were friendly.", "The breakfast was delicious.", "We loved this hotel."
BAD = "The staff were rude.", "We hated this hotel.", "This hotel is terrible."
DIRTY = "The room was dirty.", "The room was very dirty. The staff were friendly."
LONG = "🙂🙂 The view was nice. " + "We went out at nine. " * 30 + "The bed was awful and terrible."
FORMULA = '=HYPERLINK("a") The café was great, really;=1+1'
WORST = "Seaview Motor Lodge"


def hotel_rows():
    names = cycle(f"Holiday Inn Express & Suites by the Airport, number {i}" for i in range(58))
    texts = [*zip(GOOD * 90, cycle([5])), *zip(BAD * 12, cycle([1])), ("The bed was awful.", 2)]
    texts += [("We came on Monday.", 3), (LONG, 5), (FORMULA, 5), ("", 3)]
    rows = [[next(names), *own] for own in texts]
    rows += [[WORST if i % 3 else WORST.upper(), DIRTY[i % 2], 1] for i in range(26)]
    rows += [["Lonely Inn", "We hated this hotel.", 1]]
    # Nothing is dated in the second half of 2023.
    days = cycle(datetime.date(*month, 5) for month in [(2023, 2), (2023, 5), (2024, 2), (2024, 5)])
    dates = ["1900-01-01", "unknown", *(next(days) for _ in rows[2:])]
    rows = [[f"r{i}", date, *row] for i, (date, row) in enumerate(zip(dates, rows, strict=True))]
    return [["Guest reviews"], [], ["review_id", "date", "hotel", "text", "stars"], *rows]


ROWS = hotel_rows()


@pytest.fixture(scope="module")
def report(build):
    return build("report", ROWS, "out.html", *OPTIONS, "--id-column", "review_id")


@pytest.fixture(scope="module")
def summary(build):
    return build("topics", ROWS, "out.csv", *OPTIONS)


@pytest.fixture
def page(visit, report):
    return visit(report)


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def counts(page, panel):
    """Each row's total, and its positive, neutral and negative counts."""
    rows = page.locator(f"#{panel} tbody tr:not(.detail)").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    )
    counted = {row[0].removesuffix(" (partly covered)"): [*map(int, row[1:5])] for row in rows}
    return {name: cells for name, cells in counted.items() if cells[0]}


def figures(row):
    return [int(row[name]) for name in ("mentions", "positive", "neutral", "negative")]


def selected(page):
    return int(re.search(r"\d+", page.locator("#texts-title").text_content())[0])


def search(page, words):
    page.fill("[name=words]", words)
    page.press("[name=words]", "Enter")
    return selected(page)


def download(page):
    with page.expect_download() as started:
        page.locator("#download").click()
    return read(started.value.path())


def test_the_counts_are_those_of_the_topics_command(page, summary):
    assert counts(page, "topics") == {row["topic"]: figures(row) for row in read(summary)}
    for row in read(summary):
        chips = page.locator(f"tr:has(th button:text-is('{row['topic']}')) + .detail button")
        listed = {"{} ({})".format(*text.rsplit(" ", 1)) for text in chips.all_text_contents()}
        assert listed == set(filter(None, row["complaints"].split(", ")))
    page.select_option("[name=topic]", label="staff")
    by_hotel, by_period = (
        [row for row in read(summary.with_name(f"out.by-{name}.csv")) if row["topic"] == "staff"]
        for name in ("hotel", "period")
    )
    assert counts(page, "group0") == {row["hotel"]: figures(row) for row in by_hotel}
    assert counts(page, "trend") == {
        " ".join(row["period"].split("-")[::-1]): figures(row)
        for row in by_period
        if row["period"].startswith("20")
    }


def test_the_labels_are_those_of_the_score_command(page, build):
    scored = read(build("score", ROWS, "out.csv"))
    page.select_option("#order", "file")
    ours = download(page)
    assert [row["polarity_label"] for row in ours] == [row["polarity_label"] for row in scored]
    labels = Counter(row["polarity_label"] for row in scored)
    assert page.locator(".tiles button").evaluate_all("b => b.map(e => e.lastChild.data)") == [
        f"{labels[label]} {label}" for label in ("positive", "neutral", "negative")
    ]


@pytest.mark.parametrize("address", ["#words=the&label=0", "#topic=0&tone=2&from=1", "#opinion=0"])
def test_every_count_opens_onto_as_many_texts(visit, report, address):
    page = visit(report, address=address)
    assert page.locator("#chosen .clears").count() == address.count("=")
    pairs = page.evaluate(
        """() => {
          const first = { ...filters }, pairs = [];
          const buttons = () => [...document.querySelectorAll(
            ":is(#panels, #findings) :is(td, p, .tiles, .histogram .columns) > [data-pick]"
          )].filter(button => !button.disabled);
          const step = Math.ceil(buttons().length / 20);
          for (let i = 0; i < buttons().length; i += step) {
            const button = buttons()[i];
            const last = button.matches(".chips *, .tiles *") && button.lastChild;
            const claim = button.title.split(": ")[1] ?? (last || button).textContent;
            button.click();
            pairs.push([parseInt(claim), list.texts.length]);
            filters = first;
            select();
          }
          return pairs;
        }"""
    )
    assert len({claim for claim, _ in pairs}) > 4
    assert [pair for pair in pairs if pair[0] != pair[1]] == []


def test_filters_combine_and_back_undoes_one(page):
    page.select_option("[name=topic]", label="staff")
    page.select_option("[name=tone]", label="positive")
    assert selected(page) == 90 + 13
    page.select_option("[name=group0]", label=WORST)
    assert selected(page) == 13 and counts(page, "topics")["room"] == [26, 0, 0, 26]
    page.select_option("[name=from]", label="Q1 2024")
    late = [row for row in ROWS[3:] if row[3] == DIRTY[1] and row[1].year == 2024]
    assert 0 < selected(page) == len(late) < 13
    page.go_back()
    assert selected(page) == 13
    page.reload()
    page.get_by_role("button", name="Clear all").click()
    assert selected(page) == len(ROWS) - 3


def test_every_text_of_a_count_can_be_read(page):
    page.locator("#leading-problems button", has_text="26 texts").first.click()
    page.locator("#more-texts").click()
    sources = page.locator("article cite").all_text_contents()
    assert len(set(sources)) == 26
    for source in sources:
        number, id, group, date = source.split(" · ")
        row = ROWS[int(number.removeprefix("Row ")) - 1]
        assert (id, group, date) == (f"review_id {row[0]}", WORST, f"5 {row[1]:%b %Y}")


def test_a_search_finds_the_starts_of_words_in_any_case_and_accent(page):
    queries = "CAFE", "bed", "ed", "friendly room", '"very dirty"', '"dirty very"', "(.*", '"'
    assert [search(page, query) for query in queries] == [1, 2, 0, 13, 13, 0, 0, len(ROWS) - 3]


def test_the_findings(page):
    complaints = page.locator("#leading-negative h3").all_text_contents()
    assert set(complaints[:2]) == {"room", "cleanliness"} and "overall" not in complaints
    assert "1. “room was dirty”" in page.locator("#leading-problems h3").first.text_content()
    assert page.locator("#standouts h4 button").all_text_contents() == [WORST]
    assert "26 of 26 texts (100%)" in page.locator("#standouts").text_content()
    assert list(counts(page, "topics"))[-1] == "overall"


def test_every_group_is_listed_and_can_be_sorted(page):
    names = list(counts(page, "group0"))
    assert len(names) == 60 and (names[0], names[-1]) == (WORST, "Lonely Inn")
    page.locator("#group0-by-share").click()
    assert list(counts(page, "group0"))[-1] == "Lonely Inn"
    page.locator("#group0-by-name").click()
    assert list(counts(page, "group0")) == sorted(names, key=in_order)


def test_the_trend_has_a_gap_and_sets_stray_dates_aside(page):
    assert page.locator(".trend polyline").count() == page.locator(".trend polygon").count() == 2
    assert "Q1 2023" in page.locator(".trend text").all_text_contents()
    page.get_by_role("button", name="1 text has a date far from all the rest").click()
    assert "1 Jan 1900" in page.locator("article cite").text_content()
    page.get_by_role("button", name="1 text has no readable date").click()
    assert "review_id r1 " in page.locator("article cite").text_content()
    page.select_option("[name=from]", label="Q1 2023")
    assert selected(page) == len(ROWS) - 3 - 3  # nor the empty text


def test_a_text_that_disagrees_opens_whole_with_shares_that_add_up(page, en):
    page.select_option("[name=topic]", label="bed")
    page.get_by_role("button", name="disagree most").click()
    card = page.locator("article").first
    assert card.locator("blockquote").text_content() == "… The bed was awful and terrible."
    assert card.locator("blockquote b").text_content() == "bed"
    card.get_by_role("button").click()
    assert card.locator("blockquote").text_content() == LONG
    assert card.locator("mark").all_text_contents()[-3:] == ["nice", "awful", "terrible"]
    cells = card.locator(".account td:last-child").all_text_contents()
    *shares, total = (float(cell.replace("−", "-")) for cell in cells)
    assert sum(shares) == pytest.approx(total) and total == round(en(LONG)._.polarity, 3)
    page.select_option("[name=topic]", label="staff")
    assert page.input_value("#order") != "disagree"


def test_the_download_is_the_selection_and_runs_no_formula(page):
    search(page, "cafe")
    (row,) = download(page)
    assert row["text"] == "'" + FORMULA.replace(";", ";'")
    assert ROWS[int(row["row"]) - 1][0] == row["review_id"]
    search(page, "")
    page.select_option("[name=topic]", label="room")
    rows = download(page)
    assert len(rows) == 26 and {row["quote"] for row in rows} == {DIRTY[0], DIRTY[1][:24]}
    assert float(min(rows, key=lambda row: len(row["text"]))["polarity"]) < 0  # still a number


def test_the_keyboard_alone_will_do(page):
    def focused():
        return page.evaluate("document.activeElement.id || document.activeElement.textContent")

    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert focused() == "texts-title" and selected(page) == 26
    page.locator("#download").focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert focused() == "Close" and page.locator(".account").is_visible()
    page.locator("#topics th button", has_text="staff").focus()
    page.keyboard.press("Space")
    assert focused() == "staff" and page.input_value("[name=topic]") != ""
    page.locator("[name=words]").focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert focused() == "texts-title"
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.name") == "topic"


def test_print_keeps_the_groups_the_quotes_and_their_highlights(page):
    page.select_option("[name=topic]", label="staff")
    page.evaluate("tableViews.group0.limit = 5; draw()")
    everyone = page.locator("#group0-more").text_content()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert everyone == f"Show all {page.locator('#group0 tbody tr:visible').count()}"
    assert page.locator("article blockquote:visible").count() == 20
    assert page.locator("#quotes").evaluate("e => e.scrollHeight <= e.clientHeight + 1")
    style = page.locator("article mark").first.evaluate(
        "e => (own => [own.printColorAdjust, own.backgroundColor])(getComputedStyle(e))"
    )
    assert style[0] == "exact" and style[1] != "rgba(0, 0, 0, 0)"
    assert not page.locator("form").is_visible()
    assert page.locator("#printed-filters").inner_text() == "Topic: staff"


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_it_fits_the_screen_and_a_choice_brings_its_texts_into_view(visit, report, screen):
    page = visit(report, screen)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.locator("#group0 th button", has_text=WORST).click()
    assert 0 <= page.locator("#chosen .clears").bounding_box()["y"] < 800
    assert 0 <= page.locator("article").first.bounding_box()["y"] < 600
    if screen == "phone":
        page.locator("#back").click()
    for shown in ("#group0 [aria-current]", "#group0 thead", "#chosen .clears"):
        assert 0 <= page.locator(shown).bounding_box()["y"] < 800


def test_it_says_what_it_was_made_with(page, en):
    footer = page.locator("footer").text_content()
    assert en.get_pipe("sentiment_rules").fingerprint in footer
    assert "group_by=hotel" in footer and page.locator("#sample").count() == 0


def test_an_address_that_makes_no_sense_selects_everything(visit, report):
    page = visit(report, address="#topic=999&opinion=999&unit=1&from=x&order=y&constructor=0")
    assert selected(page) == len(ROWS) - 3


def test_markup_stays_text(build, visit, markup):
    header = ["text", markup, "id", "rating"]
    rows = [[f"The food was great. {markup}", markup, markup, stars] for stars in (1, 5)]
    topics = build("score", [["topic", "term", "text"], [markup, "food", "Hi"]], "topics.csv")
    options = "--group-by", markup, "--topics", topics, "--lang", "en", "--text-column", "text"
    options += "--id-column", "id"
    page = visit(build("report", [header, *rows], "out.html", *options, name="<img>in.csv"))
    page.locator("#topics th button").last.click()
    page.locator("article button").first.click()
    assert page.locator("img, u").count() == 0 and "<img>in.csv" in page.title()
    for place in ("#leading-positive h3", "#group0 h2", "#group0 tbody th", "#chosen", "footer"):
        assert markup in page.locator(place).text_content()
    assert page.locator("article cite").first.text_content() == f"Row 2 · id {markup} · {markup}"
    assert "<img src=x onerror=alert(1)></script>" in page.locator("article").first.text_content()
    assert download(page)[0][markup] == markup


def test_a_spanish_file_gets_a_spanish_page_with_its_own_forms(build, visit):
    texts = "La habitación era malísima.", "Las camas eran muy cómodas y rectangulares."
    rows = [["texto", "stars", "polarity"], *([text, 1 + 4 * i, 0] for i, text in enumerate(texts))]
    rows += rows[1:] * 2
    page = visit(build("report", rows, "out.html"), "phone")
    assert page.get_attribute("html", "lang") == "es"
    assert page.locator("#leading-negative h3").first.text_content() == "habitación"
    assert page.locator("#agreement h2").text_content() == "Coincidencia con stars"
    words = {
        kind: page.locator(f"#words-{kind} button").all_text_contents()
        for kind in ("raising", "lowering", "unscored")
    }
    assert words["raising"] == ["cómodas 3"] and words["lowering"] == ["malísima 3"]
    assert words["unscored"] == ["rectangulares 3"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert download(page)[0] | {"polaridad": ""} == {
        **{"fila": "2", "stars": "1", "polaridad": "", "valoración": "negativo", "texto": texts[0]}
    }
    assert "Most praised" in build("report", rows, "o.html", "--page-lang", "en").read_text("utf-8")


def test_past_the_limit_counts_stay_exact_and_quotes_are_a_sample(build, visit, monkeypatch):
    monkeypatch.setattr("spacy_syntsent.views.report.sample.ALL_ROWS", 10)
    monkeypatch.setattr("spacy_syntsent.views.report.sample.MOST_CHARACTERS", 1000)
    rows = [["pros", "cons"], *[[GOOD[0], "Parking"]] * 99, [GOOD[1], DIRTY[0]]]
    columns = "--text-column", "pros", "--text-column", "cons", "--lean", "cons=negative"
    page = visit(build("report", rows, "out.html", *columns))
    assert counts(page, "group0") == {"pros": [100, 100, 0, 0], "cons": [100, 0, 0, 100]}
    assert counts(page, "topics")["parking"] == [99, 0, 0, 99]
    found = download(page)
    held = sum(bool(row["text"]) for row in found)
    assert len(found) == 200 and 0 < held < 40
    assert f"all 200 texts. The quotes are a sample of {held}" in page.inner_text("#sample")
    assert search(page, "dirty") == 1  # a rare complaint is in the sample
    assert page.locator("article cite").text_content() == "Row 101 · cons"
    assert "of the sample alone" in page.inner_text("#quotes")


@pytest.fixture(scope="module")
def outage(build):
    """Ten weeks and a Monday. In the tenth many more speak of the wifi, and more praise it too."""
    rows = [["id", "date", "version", "text"]]
    for week in range(10):
        monday = datetime.date(2024, 1, 1) + datetime.timedelta(weeks=week)
        bad, good = (28, 7) if week == 9 else (2, 0)
        texts = ["The wifi was broken."] * bad + ["The wifi was great."] * good + [GOOD[0]] * 100
        for i, text in enumerate(texts[:100]):
            version = "Unknown" if i < bad else f"2.{9 + i % 2}"
            rows.append([f"X{len(rows)}", monday + datetime.timedelta(i % 7), version, text])
    rows += [["last", datetime.date(2024, 3, 11), "2.9", text] for text in [GOOD[0]] * 6 + [""]]
    options = "--date-column", "date", "--group-by", "version", "--id-column", "id"
    return build("report", rows, "out.html", *options)


def test_a_change_opens_onto_its_own_measure(visit, outage):
    page = visit(outage)
    card = " ".join(page.inner_text("#changes").split())
    assert "More of “wifi was broken”: 28 of 100 texts (28%), against 2% before." in card
    assert "Only partly covered: Week of 11 Mar 2024." in card
    page.locator("#changes p", has_text="complaints about").get_by_role("button").first.click()
    labels = page.locator(".trend text").all_text_contents()
    assert selected(page) == 28 and {"Week of 4 Mar 2024: 28%", "Week of 11 Mar 2024"} <= {*labels}
    with page.expect_download() as started:
        page.locator("#picture").click()
    assert started.value.path().read_bytes().startswith(b"\x89PNG")
    page.get_by_role("button", name="month", exact=True).click()
    assert "Mar 2024: 19%" in page.locator(".trend text").all_text_contents()


def test_versions_sort_as_versions_and_a_missing_one_is_no_finding(visit, outage):
    page = visit(outage)
    assert page.locator("[name=group0] option").all_text_contents()[1:] == [
        "2.9",
        "2.10",
        "Unknown",
    ]
    assert page.locator("#standouts h4").count() == 0
    page.locator("#group0 tr", has_text="2.9").locator(".total button").click()
    assert selected(page) == counts(page, "group0")["2.9"][0]
    page.locator("#chosen .clears").click()
    assert search(page, "x17") == 1


def test_a_finding_is_copied_as_plain_text(page):
    page.evaluate(
        """addEventListener("copy", ({ clipboardData: own }) => {
          window.copied = [own.types, own.getData("text/plain")];
        })"""
    )
    page.locator("#leading-problems .copy").click()
    kinds, text = page.evaluate("copied")
    assert kinds == ["text/plain"] and "Copy" not in text
    assert re.search(r"1\. “room was dirty” \(\w+\)\n26 texts \(8%\) · costs 0\.\d\d stars", text)


def test_it_follows_the_readers_dark_mode(page):
    def brightness():
        colour = page.evaluate("getComputedStyle(document.querySelector('.card')).backgroundColor")
        return int(re.search(r"\d+", colour)[0])

    page.emulate_media(color_scheme="dark")
    dark = brightness()
    page.emulate_media(color_scheme="light")
    assert dark < 60 and brightness() == 255
