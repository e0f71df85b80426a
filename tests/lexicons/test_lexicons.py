import pytest

import spacy_syntsent
from spacy_syntsent import InputError, explain, lexicons
from spacy_syntsent.lexicons import read_lexicon
from spacy_syntsent.lexicons.merging import LexiconWarning
from spacy_syntsent.lexicons.rows import read_table, write_table


def priors(nlp, text):
    return {term.span.text: term.prior for term in explain(nlp(text))}


def test_precedence_inflections_and_phrases(tmp_path):
    path = tmp_path / "mine.tsv"
    path.write_text(
        "term\tpos\tvalue\ncrash\t\t0.4\nreboots\t\t-0.5\nate my "
        "data\t\t-0.9\nbook\tVERB\t0.3\ngood\t\t0\n"
    )
    nlp = spacy_syntsent.load("en", lexicons=[path, "default"])
    assert priors(nlp, "It crashed and rebooted. It eats my data.") == {
        "crashed": 0.4,
        "rebooted": -0.5,
        "eats my data": -0.9,
    }
    assert priors(nlp, "We booked a good book.") == {"booked": 0.3}
    assert nlp("It is awful.")._.polarity < 0


def test_registered_tables():
    lexicons.register("test-wine")(lambda: {"corked": -0.7})
    lexicons.register("test-rows")(lambda lang: [{"term": f"oaky{lang}", "value": 0.2}])
    nlp = spacy_syntsent.load("en", lexicons=["test-wine", "test-rows", "vader"])
    assert priors(nlp, "corked oakyen good") == {"corked": -0.7, "oakyen": 0.2, "good": 1.9 / 4}


@pytest.mark.parametrize(
    "content",
    [
        "term\tvalue\ncafé\t0.5\n".encode(),
        "\ufeffValue,Term,note\r\n0.5, café ,x\r\n,,\r\n".encode(),
        "My words\n\nterm;value\ncafé;0,5\n".encode("cp1252"),
        'term\tvalue\n# a comment\n"café"\t+.5\n'.encode("utf-16"),
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    (tmp_path / "words.csv").write_bytes(content)
    assert [row[:3] for row in read_table(tmp_path / "words.csv")] == [("café", "", 0.5)]


def test_awkward_terms_survive_writing(tmp_path):
    rows = [(term, "", 0.5) for term in ["=)", "-_-", "'=)", '"so" good', "#win", "# win", ":'("]]
    write_table(rows, tmp_path / "words.tsv")
    assert [row[:3] for row in read_table(tmp_path / "words.tsv")] == rows
    assert "\n=" not in (tmp_path / "words.tsv").read_text()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term\tvalue\nok\t0.1\nnice\t3\n", "line 3: the value of 'nice'"),
        ("term\tvalue\nnice\n", "line 2: the value of 'nice'"),
        ("term\tpos\tvalue\nnice\tJJ\t0.5\n", "line 2: 'nice' can never match"),
        ("word\tscore\nnice\t0.5\n", "no header line"),
    ],
)
def test_bad_tables(tmp_path, content, message):
    (tmp_path / "words.tsv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_lexicon(str(tmp_path / "words.tsv"), "en")


def test_entries_that_can_never_match_are_reported(tmp_path):
    (tmp_path / "words.tsv").write_text(
        "term\tvalue\nnice\t0.5\n@shop\t0.5\nNice\t0.1\n_ off\t-0.5\n"
    )
    with pytest.warns(LexiconWarning) as caught:
        nlp = spacy_syntsent.load("en", lexicons=[tmp_path / "words.tsv"])
    assert [str(warning.message).split(", ")[1].split(":")[0] for warning in caught] == [
        "line 3",
        "line 4",
        "line 5",
    ]
    assert priors(nlp, "nice") == {"nice": 0.5}


@pytest.mark.parametrize(
    ("name", "content", "rows"),
    [
        (
            "adj_dictionary1.11.txt",
            "zesty\t4\r\nnaïve\t-2\r\n",
            [("zesty", "ADJ", 0.8), ("naïve", "ADJ", -0.4)],
        ),
        (
            "verb.txt",
            "(wear)_#PER?#_[out|down]\t-5\n",
            [(t, "", -1) for t in ("wear _ out", "wear _ down", "wear out", "wear down")],
        ),
        ("vader_lexicon.txt", "zesty\t2.0\t0.5\t[2, 2]\n", [("zesty", "", 0.5)]),
        ("negative-words.txt", "; notes\n\nsoggy\n", [("soggy", "", -0.5)]),
        ("positivas_mejorada.csv", "jugosísimo\r\n", [("jugosísimo", "", 0.5)]),
        ("ElhPolar_esV1.lex", "de_rechupete\tpositive\n", [("de rechupete", "", 0.5)]),
        ("MAL.tsv", "gustoso\t0.25\n", [("gustoso", "", 0.25)]),
        ("W-MAL.tsv", "word\tscore\ngustoso\t3.690721\n", [("gustoso", "", 0.5)]),
        ("google_dict.txt", "oaky\t\t1\nzesty \t \t2\n", [("oaky", "", 0.2), ("zesty", "", 0.4)]),
        ("SD+ciao_auto_noun_dict_spa.txt", "birria\t-5\n", [("birria", "NOUN", -1)]),
        (
            "senticon.es.xml",
            '<s><lemma pos="a" pol="-0.4"> soso </lemma></s>',
            [("soso", "ADJ", -0.4)],
        ),
    ],
)
def test_published_formats(tmp_path, name, content, rows):
    (tmp_path / name).write_bytes(content.encode("cp1252"))
    for path in (tmp_path / name, tmp_path):
        assert [row[:3] for row in read_lexicon(str(path), "en").rows] == rows


def test_of_so_cals_spanish_lists_its_own_choice_is_read(tmp_path):
    for pos in ("adj", "adv", "noun", "verb"):
        (tmp_path / f"ciao_{pos}_dict_spa.txt").write_text("rico\t5\n")
        (tmp_path / f"SD_translated_{pos}_dict_spa.txt").write_text("rico\t1\n")
    assert [row.value for row in read_lexicon(str(tmp_path), "es").rows] == [1] * 4


def test_a_format_can_be_named(tmp_path):
    (tmp_path / "mine.txt").write_text("zesty\t2\n")
    assert read_lexicon(f"vader:{tmp_path / 'mine.txt'}", "en").rows[0].value == 0.5
    with pytest.raises(InputError, match="neither a file nor one of: default"):
        read_lexicon("missing.tsv", "en")
