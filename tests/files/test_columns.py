import pytest

from spacy_syntsent import InputError
from spacy_syntsent.files.readers import open_table

STAY = "It was a good stay"


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (f"id,Review Text,stars|1,{STAY},5", "Review Text"),
        (f"id,comentario,n|1,{STAY},5", "comentario"),
        (f"id,notes,n|1,{STAY},5", "notes"),
        (f"story,feedback|{STAY},1", "story"),
        (f"story,comment|{STAY},Yes|{STAY},No", "story"),
        (f"reply,reviewBody|{STAY},{STAY}", "reviewBody"),
        (f"title,text|{STAY},{STAY}", "text"),
        (f"review_id,review_title,review|r1,{STAY},{STAY}", "review"),
        ("place,comment|Grand Harbour Hotel,Superb", "comment"),
        (f"id,headline|1,{STAY}", "headline"),
        (f"tags,story|['a fine old red'],{STAY}", "story"),
        ("id,comment|1,|2,", "comment"),
        ("id,question,response|1,How was your room?,Awful", "response"),
        (f"Question Text,Response|Rate the room that you had,{STAY}", "Response"),
        ("pregunta,respuesta|Valore la limpieza del hotel,Mala", "respuesta"),
        ("Tipo de viaje,Opinión|Viajó con su pareja,La cama era muy dura", "Opinión"),
        ("id,question|1,Why is it so slow?", "question"),
        (f"text,reply|Why is it so slow?,{STAY}", "text"),
        (f"Variant,Review|The one in dark blue,{STAY}", "Review"),
        ("Viaje,Reseña|Viajó con su familia,La cama era muy dura", "Reseña"),
        (f"Votos,Comentario|2 lo ven útil,{STAY}|3 lo ven útil,{STAY}", "Comentario"),
        ("n,Q1,Q2" + "".join(f"|{n},Not at all likely,{STAY} {n}" for n in range(8)), "Q2"),
    ],
)
def test_an_obvious_text_column_is_found(saved, text, column):
    assert open_table(saved(text)).text_columns == [column]


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        (f"pros,cons|{STAY},{STAY}", "pros, cons"),
        (f"id,title,pros,cons|1,{STAY},Pay,Hours", "title, pros, cons"),
        (f"id,comment,suggestion|1,{STAY},{STAY}", "comment, suggestion"),
        (f"id,response,review|1,{STAY},Superb", "response, review"),
        (f"id,text,story|1,,{STAY}", "text, story"),
        ("id,name|1,Al", "id, name"),
        ("id,item,response|1,The staff were kind,Never", "item, response"),
        ("id,question,said|1,How was your room?,Awful", "question, said"),
        ("item,answer|How was the room?,Awful", "item, answer"),
        (f"review,What else?|{STAY},{STAY}", "review, What else?"),
        (f"review,pros|{STAY},{STAY}", "review, pros"),
        (f"text,text|{STAY},{STAY}", "text_1, text_2"),
    ],
)
def test_a_doubtful_one_is_for_the_user_to_name(saved, text, choices):
    with pytest.raises(InputError, match=f"name one of {choices}"):
        open_table(saved(text))
    for choice in choices.split(", "):
        assert len(list(open_table(saved(text), choice).texts())) == 1


def test_questions_are_never_scored_in_place_of_their_answers(saved):
    with pytest.raises(InputError, match="--text-column"):
        open_table(saved("id,question,response|1,Was your room clean?,Yes|2,How did we do?,4"))


def test_nested_text(saved):
    path = saved(
        f'{{"post": {{"ok": true, "body": {{"en": "{STAY}"}}}}}}|{{"post": null}}', "in.jsonl"
    )
    assert list(open_table(path).first_texts()) == [STAY, ""]
    assert open_table(path).text_columns == open_table(path, "Post.Body.EN").text_columns
    with pytest.raises(InputError, match=r"objects in 'post': name post\.ok, post\.body\.en"):
        open_table(path, "post")
    with pytest.raises(InputError, match="row 2: 'text' holds objects"):
        list(open_table(saved('{"text": "a"}|{"text": {"n": 1}}', "in.jsonl")).texts())
