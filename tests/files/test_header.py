import pytest

from spacy_syntsent import InputError
from spacy_syntsent.files.readers import open_table

STAY = "We had a fine stay."


@pytest.mark.parametrize(
    ("text", "names", "count"),
    [
        # A cell that reads like a name is a cell.
        (f"case,kind,story|7,Bug,{STAY}|8,Comment,{STAY}", "case,kind,story", 2),
        (f"who,kind,story|Al,Review,{STAY}|Jo,Bug,{STAY}", "who,kind,story", 2),
        (f"who,story|Al,{STAY}||Jo,Feedback|Bo,{STAY}", "who,story", 3),
        ("review|Nice, really|Late, answer|Price, location", "review", 3),
        (f"notes|{STAY}||Feedback|{STAY}", "notes", 4),
        # Names may be blank, or numbers.
        (f",guest,story|x,Al,{STAY}", ",guest,story", 1),
        (f",story|0,{STAY}|1,{STAY}", ",story", 2),
        (f",Impressions|0,{STAY}|1,{STAY}", ",Impressions", 2),
        (f"id,text|1,{STAY}||id,text|2,{STAY}", "id,text", 3),
        (f"0,1|4,{STAY}|5,{STAY}", "0,1", 2),
        (f"2023,2024,text|4,5,{STAY}", "2023,2024,text", 1),
        # Titles
        (f"Guest book||id,story|1,{STAY}", "id,story", 1),
        (f"Comments|name,text|Al,{STAY}|Jo,{STAY}", "name,text", 2),
        (f"From:,May,,|To:,June,,|id,a,b,text|1,2,3,{STAY}", "id,a,b,text", 1),
        (f"Guest book for May||text|{STAY}", "text", 1),
        (f"# made by a tool|id;text|1;{STAY}", "id,text", 1),
        (f"Guest book||text,,|{STAY},4,x", "text,,", 1),
        (f"Guests, in May|id,room,text|1,2,{STAY}", "id,room,text", 1),
        (f"Source,Reviews,,|id,room,day,text|1,2,3,{STAY}", "id,room,day,text", 1),
        # No header
        (f"R_17,Superb|R_18,{STAY}", "column_1,column_2", 2),
        (f"1,{STAY}|2,It was a bit far", "column_1,column_2", 2),
        (f"good,Nice pool|bad,It was a bit far|good,{STAY}", "column_1,column_2", 3),
        (f"{STAY}|Nice, really|Far, and dear", "column_1", 3),
        # SurveyMonkey
        (
            f"Respondent ID,Rate,,Why?|,Room,Food,Open-Ended Response|9,4,5,{STAY}",
            "Respondent ID,Rate - Room,Rate - Food,Why?",
            1,
        ),
        # Qualtrics, as CSV and as a workbook
        (f'Id,Q1|Id,Why?|"{{""ImportId"":1}}",{{}}|R_1,{STAY}', "Id,Q1", 1),
        (f"StartDate,Q1|Start Date,Any comments?|2024-05-01,{STAY}", "StartDate,Q1", 1),
        (f"StartDate,Q1|Fecha de inicio,¿Qué tal?|2024-05-01,{STAY}", "StartDate,Q1", 1),
        (f"ResponseId,Q1|ID de respuesta,Valore el hotel|R_abc,{STAY}", "ResponseId,Q1", 1),
        (f"ResponseId,Q1|R_abc,{STAY}|R_def,{STAY}", "ResponseId,Q1", 2),
        (f"Name,Please tell us more|Al,{STAY}", "Name,Please tell us more", 1),
        (f"Clean hotel, kind staff|{STAY}|{STAY}", "column_1", 3),
    ],
)
def test_the_header_and_every_row(saved, text, names, count):
    table = open_table(saved(text))
    assert (",".join(table.output_header([])), len(list(table.rows()))) == (names, count)


@pytest.mark.parametrize(
    ("text", "header_row", "count"),
    [
        (f"Superb|{STAY}", 0, 2),
        (f"{STAY}|Feedback|{STAY}", 0, 3),
        (f"Al,Nice pool|Jo,{STAY}", 0, 2),
        (f"Al,Superb|Jo,{STAY}", 0, 2),
        (f"Al,Please mend the lift.|Jo,{STAY}", 0, 2),
        (f"Ana,¿Por qué su wifi va tan lento?|Jo,{STAY}", 0, 2),
        (f"Al,superb|Jo,{STAY}", 0, 2),
        (f"Al,N/A|Jo,{STAY}", 0, 2),
        (f"Sin comentarios|{STAY}", 0, 2),
        (f"Clean hotel|{STAY}", 0, 2),
        (f"case,story|1,{STAY}||id,text|2,{STAY}", 1, 3),
        (f"1,Feedback|2,{STAY}", 0, 2),
        (f"Comments|who,story|Al,{STAY}|Jo,{STAY}", 2, 2),
        (f"story,|Fine,Feedback|{STAY},Bug", 1, 2),
        (f"Guest,Stay|id,text|1,{STAY}|2,{STAY}", 2, 2),
    ],
)
def test_a_doubtful_header_is_for_the_user_to_settle(saved, cells, text, header_row, count):
    with pytest.raises(InputError, match="--header-row"):
        open_table(saved(text))
    assert len(cells(saved(text), header_row=header_row)) == count


def test_a_wanted_name_among_the_rows_is_no_header(saved):
    with pytest.raises(InputError, match="no column 'feedback': it has id, kind"):
        open_table(saved("id,kind|1,Bug|2,Feedback|3,Bug"), "feedback")


def test_a_first_short_answer_is_no_header(saved):
    with pytest.raises(InputError, match="--header-row"):
        open_table(saved("Al,Awful|Jo,Cold"), "column_2")
