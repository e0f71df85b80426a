import datetime

import pytest

from spacy_syntsent import InputError
from spacy_syntsent.files.dates import read_dates


@pytest.mark.parametrize(
    "values",
    [
        ["2024-02-01"],
        ["2024-02-01T23:30:00-05:00"],
        ["1/2/2024", "13/2/2024"],
        ["02/01/24", "02/13/24"],
        ["Feb 1, 2024"],
        ["1 de febrero de 2024"],
        ["jueves, 1 de febrero de 2024"],
        ["Thu 01/02/2024", "Tue 13/02/2024"],
        ["jue. 1/2/24 9:05 p. m.", "13/2/24"],
        ["2024/02/01 9:00:00 PM GMT+1"],
        ["Thu Feb 01 10:00:00 +0000 2024"],
        ["Thu, 01 Feb 2024 10:00:00 GMT"],
        ["February 1, 2024 at 10:00 AM EST"],
        ["01-Feb-24"],
        ["01.02.2024", "28.02.2024"],
        ["Reviewed in the United States 🇺🇸 on February 1, 2024"],
        ["Revisado en España el 1 de febrero de 2024"],
        ["Written 1st of Feb 2024 by Al"],
        ["Date of stay: February 2024"],
        ["Publicado el 01/02/2024", "Publicado el 13/02/2024"],
        ["Posted: 2024-02-01 10:00 (edited)"],
        [20240201],
        [datetime.datetime(2024, 2, 1, 10)],
        [45323],
        [1706790000],
    ],
)
def test_dates(values):
    assert read_dates([*values, ""], "date")[:: len(values)] == [datetime.date(2024, 2, 1), None]


def test_unclear_dates():
    with pytest.raises(InputError, match="--day-first"):
        read_dates(["01/02/2024"], "date")
    with pytest.raises(InputError, match="'March' in row 2"):
        read_dates(["2024-01-01", "March"], "date")
    assert read_dates(["01/02/2024"], "date", day_first=True) == [datetime.date(2024, 2, 1)]
    assert read_dates(["Thu 01/02/2024"], "date", day_first=True) == [datetime.date(2024, 2, 1)]
    with pytest.raises(InputError, match="'02/13/2024' in row 2"):
        read_dates(["13/02/2024", "02/13/2024"], "date", day_first=True)
    with pytest.raises(InputError, match="--day-first or --month-first"):
        read_dates(["13/02/2024", "02/13/2024"], "date")


@pytest.mark.parametrize("values", [["24-03-15"], ["24/03/15", "24/03/16"]])
def test_a_short_year_may_come_first(values):
    with pytest.raises(InputError, match="--day-first or --year-first"):
        read_dates(values, "date")
    assert read_dates(values, "date", year_first=True)[0] == datetime.date(2024, 3, 15)
    assert read_dates(values, "date", day_first=True)[0] == datetime.date(2015, 3, 24)


@pytest.mark.parametrize(
    "text",
    [
        "mar, 9 abr 2024",
        "mar. 9 de abril de 2024",
        "mar, 2024-04-09",
        "mar 09/04/2024",
        "mar abr 09 10:00:00 CEST 2024",
    ],
)
def test_mar_before_a_date_is_a_tuesday(text):
    days = read_dates([text, "mar, 12 mar 2024", "Mar 9, 2024", "#N/A"], "date", True)
    assert list(map(str, days)) == ["2024-04-09", "2024-03-12", "2024-03-09", "None"]


def test_a_cell_with_two_dates_has_none():
    with pytest.raises(InputError, match="is not a date"):
        read_dates(["From 1 May 2024 to 3 June 2024"], "date")
