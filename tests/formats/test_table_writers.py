"""Events as JSON Lines, CSV, Parquet and OMOP's NOTE_NLP."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from running import annotations, cli, table, write_jsonl

from chronocas.engine.formats.spreadsheet import write_csv

TEXT = "=fever \ud800 " + "x" * 400
STATUSES = [
    {"concepts": [{"begin": 0, "end": 6, "cui": "C1"}], "date": "2021-03"},
    {"polarity": "NEG"},
    {"modality": "POSSIBLE"},
    {"modality": "CONDITIONAL"},
    {"experiencer": "OTHER"},
    {"modality": "PROPOSED"},
]


@pytest.fixture
def convert(tmp_path):
    events = [{"id": f"e{n}", "begin": n, "end": len(TEXT), **status} for n, status in enumerate(STATUSES)]
    notes = write_jsonl(tmp_path / "notes.jsonl", [{"note_id": "-007", "note_text": TEXT, "events": events}])

    def converted(*options):
        cli("convert", notes, "-o", tmp_path / "out", *options)
        return tmp_path / "out"

    return converted


def test_text_is_guarded_and_ids_are_not(tmp_path):
    cells = ["=1", "+1", "-1", "@a", "\t=1"]
    write_csv(tmp_path / "a.csv", ["id", "text"], [(cell, cell) for cell in cells], ["text"])
    assert table(tmp_path / "a.csv") == [{"id": cell, "text": f"'{cell}"} for cell in cells]


def test_csv_has_every_mention_with_its_status(convert):
    rows = table(convert("--to", "csv") / "events.csv")
    assert [row["status"] for row in rows] == [
        "occurred",
        "negated",
        "suspected",
        "conditional",
        "other_person",
        "planned",
    ]
    assert (rows[0]["note_id"], rows[0]["text"][:7], rows[0]["cui"]) == ("-007", "'=fever", "C1")


def test_parquet_keeps_types_and_needs_no_guard(convert):
    rows = pytest.importorskip("pyarrow.parquet").read_table(convert("--to", "parquet") / "events.parquet").to_pylist()
    assert (len(rows), rows[0]["note_id"], rows[0]["text"][:6], rows[1]["begin"]) == (6, "-007", "=fever", 1)


def test_note_nlp_fits_the_common_data_model(convert, tmp_path):
    (tmp_path / "ids.csv").write_text("CUI,concept_id\nC1,437663\n")
    convert("--to", "omop", "--concept-ids", tmp_path / "ids.csv")
    out = convert("--to", "omop")  # The mapping is remembered.
    rows = table(out / "note_nlp.csv")
    assert [row["note_nlp_id"] for row in rows] == list("123456")
    assert [row["term_exists"] for row in rows] == list("YNNNNY")
    assert (rows[0]["note_nlp_concept_id"], rows[-1]["offset"]) == ("437663", "5")
    assert (len(rows[0]["snippet"]), len(rows[0]["lexical_variant"]), rows[0]["snippet"][:2]) == (250, 250, "'=")
    assert rows[0]["nlp_date"] == json.loads((out / "run.json").read_text())["started"][:10]


@settings(max_examples=15)
@given(st.text(st.characters(), min_size=1), st.text(st.characters(), min_size=1))
def test_json_lines_round_trip(tmp_path_factory, note_id, text):
    folder = tmp_path_factory.mktemp("trip")
    note = {"note_id": note_id, "person_id": note_id, "text": text, "times": [{"id": "t", "begin": 0, "end": 1}]}
    write_jsonl(folder / "notes.jsonl", [note])
    cli("convert", folder / "notes.jsonl", "-o", folder / "once", "--to", "jsonl")
    cli("convert", folder / "once", "-o", folder / "twice", "--to", "jsonl")
    assert annotations(folder / "once") == annotations(folder / "twice")
    (found,) = annotations(folder / "twice")
    assert json.dumps([found["note_id"], found["text"]]) == json.dumps([note_id, text])
