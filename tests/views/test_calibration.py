import json


def test_the_page_says_what_changed_and_whose_the_colours_are(build, visit):
    classes = {"negative": -0.6, "neutral": 0.1, "positive": 0.6}
    rows = [[label, middle + i / 1000] for label, middle in classes.items() for i in range(40)]
    options = "--label-column", "gold", "--score-column", "score"
    folder = build("calibrate", [["gold", "score"], *rows], "out", *options)
    low, high = json.loads((folder / "calibration.json").read_text())["neutral"]
    page = visit(folder / "calibration.html", "phone")
    changes = page.inner_text("#changes").replace("−", "-")
    assert f"was 0 to 0, and is now {low:g} to {high:g}" in changes
    assert "40 of these rows get another label" in changes and "66.7%\t100.0%" in changes
    assert "your own ratings" in page.inner_text("#scores")
    assert "0% labelled negative, 100% neutral" in page.inner_text("figure.neutral")
    band = page.locator(".neutral .band").bounding_box()
    bar = page.locator(".neutral i:not([title='0'])").first.bounding_box()
    assert band["x"] - bar["width"] <= bar["x"] <= band["x"] + band["width"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
