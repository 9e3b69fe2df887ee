import pytest
from building import engine
from hypothesis import given
from hypothesis import strategies as st

from chronocas import ChronocasError
from chronocas.engine.conversion import to_cas, to_note
from chronocas.engine.notes import Event, Link, Note, Time
from chronocas.engine.records import from_record, to_record
from chronocas.typesystem.access import default_typesystem


@given(st.text(st.characters() | st.sampled_from("\x00\x0c\r\ud800😀"), min_size=2))
def test_a_note_survives_a_cas_and_a_record(text):
    note = Note("007", text, "p", "2021-03-16", events=[Event("x", 0, 1, "TEST")], times=[Time("y", 1, 2, value="P3D")])
    note.links = [Link("y", "CONTAINS", "x", 0.5)]
    assert from_record(to_record(to_note(to_cas(note, default_typesystem())))) == note


def test_an_empty_layer_differs_from_a_missing_one():
    note = to_note(to_cas(Note("n", "text", events=[]), default_typesystem()))
    assert (note.events, note.times) == ([], None)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"note_text": None}, "note_text is missing"),
        ({"note_date": "2021-02-30"}, "note_date is not"),
        ({"note_date": "3/4/2021"}, "more than one order.*--date-order"),
        ({"events": [{"id": "e", "begin": 0}]}, r"events\[0\] has no end"),
        ({"events": [{"id": "e", "begin": 0, "end": 99}]}, "must lie within 0 to 5"),
        ({"events": [{"id": "e", "begin": 0, "end": 5, "polarity": "no"}]}, "must be one of POS, NEG"),
        ({"events": [{"id": "e", "begin": 0, "end": 4, "text": "fever"}]}, "not the text at its offsets"),
        ({"links": [{"source": "a", "relation": "BEFORE", "target": "b"}]}, "not among the events"),
    ],
)
def test_a_faulty_record_is_refused_with_the_cause(fields, message):
    with pytest.raises(ChronocasError, match=message):
        from_record({"note_id": "n", "note_text": "fever", **fields})


def test_a_misspelt_field_is_refused():
    with pytest.raises(ChronocasError, match='Did you mean "admission_date"'):
        engine()("Fever on hospital day 2.", admision_date="2021-03-08")
