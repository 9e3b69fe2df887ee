"""Reading text, tables and FHIR as people save them."""

import base64
import csv
import datetime
import io
import json
from decimal import Decimal
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from running import write_jsonl

from chronocas.engine.conversion import to_note
from chronocas.engine.dates import read_date
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import ReadOptions
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.notes import Note
from chronocas.engine.registry import Registry
from chronocas.typesystem.access import default_typesystem

registry = cache(Registry)
TEXT = 'Café, 38°C; "ow"\r\nNo fever.'
CLEAN = 'note_id,person_id,note_date,note_text\n007,01,2021-03-16,"Café, 38°C; ""ow""\r\nNo fever."\n8,,2021-04-02,=1\n'
EXPECTED = [Note("007", TEXT, "01", "2021-03-16"), Note("8", "=1", None, "2021-04-02")]


def read(path, content=None, **options):
    """Each note, or the code of its error."""
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    found = []
    for source in read_inputs([path], registry(), ReadOptions(**options)):
        try:
            found.append(to_note(source.load(default_typesystem())))
        except ChronocasError as error:
            found.append(error.code)
    return found


def rewritten(**dialect):
    written = io.StringIO()
    csv.writer(written, **dialect).writerows(csv.reader(io.StringIO(CLEAN, newline="")))
    return written.getvalue()


def document(text="fever", **changes):
    attachment = {"contentType": "text/plain; charset=utf-8", "data": base64.b64encode(text.encode()).decode()}
    about = {"id": "007", "subject": {"reference": "Patient/01"}, "date": "2021-03-16T23:30:00-05:00"}
    return {"resourceType": "DocumentReference", **about, "content": [{"attachment": attachment}], **changes}


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(rewritten(delimiter=delimiter) for delimiter in ";\t|"),
        rewritten(lineterminator="\r", quoting=csv.QUOTE_ALL),
        "Export of notes, by note_id\n\n" + CLEAN + "\n,,,\n",
        CLEAN.replace("note_id,person_id", "Note ID,PERSON_ID"),
        CLEAN.replace("2021-03-16", "3/16/21").replace("2021-04-02", "4/2/21"),
        CLEAN.replace("2021-03-16", "16.03.2021").replace("2021-04-02", "02.04.2021 10:30"),
        CLEAN.replace("8,,", "8,NULL,"),
    ],
)
def test_a_csv_file_as_people_save_it(tmp_path, saved):
    assert read(tmp_path / "notes.csv", saved) == EXPECTED


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_the_encoding_holds_far_into_a_file(tmp_path, encoding):
    saved = "note_id,note_text\n" + f"a,{'x' * 9000}\n" * 40 + "b,é\n"
    assert read(tmp_path / "notes.csv", saved.encode(encoding))[-1] == Note("b", "é")


def test_bytes_that_do_not_decode_cost_one_row(tmp_path):
    saved = b"note_id,note_text\na,\xff\nb,ok\n"
    assert read(tmp_path / "notes.csv", saved, encoding="utf-8") == ["bad-encoding", Note("b", "ok")]


def test_dates_that_could_be_day_first_need_the_option(tmp_path):
    saved = "note_id,note_text,note_date\na,x,3/4/2021\n"
    assert read(tmp_path / "notes.csv", saved) == ["ambiguous-date"]
    assert read(tmp_path / "notes.csv", day_first=True)[0].note_date == "2021-04-03"
    assert read(tmp_path / "notes.csv", saved + "b,x,13/4/2021\nc,x,4/13/2021\n")[0] == "ambiguous-date"


@pytest.mark.parametrize(
    "written",
    ["2021-03-04", "2021/3/4", "20210304", "20210304103000", "2021-03-04 23:59:59+09", "04-MAR-21", "March 4, 2021"],
)
def test_spellings_that_need_no_order(written):
    assert {read_date(written, "note_date", order) for order in (None, True, False)} == {"2021-03-04"}


@pytest.mark.parametrize(
    ("written", "field", "day_first"),
    [
        *((written, "note_date", None) for written in ("44271", "210316", "March 2021", "3/16", "2021-02-30")),
        *((written, "note_date", None) for written in ("21-03-16", "2021-25-03", "2021/25/03", "3/4/2021 10:30")),
        ("3/25/2021", "note_date", True),
        ("3 / 4 / 2021", "note_date", None),
        ("3/25/45", "birth_date", None),
    ],
)
def test_a_date_is_never_guessed(written, field, day_first):
    with pytest.raises(ChronocasError):
        read_date(written, field, day_first)


def test_a_stray_quote_or_comma_never_joins_or_cuts_notes(tmp_path):
    saved = 'note_id,note_text,person_id\na,"never closed,1\nb,"one\ntwo, three\nfour",2\nc,x,y,3\nd,ok,4\n'
    assert [found for found in read(tmp_path / "notes.csv", saved) if found != "bad-row"] == [Note("d", "ok", "4")]


def test_columns_are_mapped_and_a_missing_one_is_named(tmp_path, caplog):
    path = tmp_path / "notes.csv"
    with pytest.raises(ChronocasError, match="--column note_text="):
        read(path, "note_id,BODY,CHARTDATE\na,x,2021-03-16\n")
    assert read(path, columns={"note_text": "body"}) == [Note("a", "x")]
    assert "--column note_date=" in caplog.text


def test_parquet_with_the_types_that_databases_write(tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    columns = {
        "NOTE_ID": [Decimal(7), Decimal(8)],
        "person_id": [12.0, float("nan")],
        "note_datetime": arrow.array([1_615_852_800_000_000_001, None], arrow.timestamp("ns")),
        "birth_date": [datetime.date(1950, 1, 2), None],
        "note_text": [TEXT.encode(), None],
    }
    parquet.write_table(arrow.table(columns), tmp_path / "n.parquet")
    assert read(tmp_path / "n.parquet") == [Note("7", TEXT, "12", "2021-03-16", birth_date="1950-01-02"), "bad-note"]
    with pytest.raises(ChronocasError, match="bad-table"):
        read(tmp_path / "n.parquet", (tmp_path / "n.parquet").read_bytes()[:-20])


def test_fhir_documents(tmp_path, caplog):
    resources = [
        document(TEXT),
        {"resourceType": "Patient", "id": "01"},
        document(status="entered-in-error"),
        document(content=[{"attachment": {"contentType": "text/plain", "url": "Binary/1"}}]),
        document(content=[{"attachment": {"data": "not base64!"}}]),
    ]
    assert read(write_jsonl(tmp_path / "export.ndjson", resources)) == [EXPECTED[0], "no-text", "bad-fhir"]
    assert caplog.text.count("left out 1 resources") == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_keeps_its_line_ends(tmp_path, encoding):
    assert read(tmp_path / "a.txt", TEXT.encode(encoding)) == [Note("a", TEXT)]


def test_what_a_folder_gives(tmp_path, caplog):
    for name in ("a.txt", "smith/a.TXT", ".git/b.txt", "._a.txt", "scan.png", "c.note"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x")
    (tmp_path / "smith/loop").symlink_to(tmp_path)
    assert [note.note_id for note in read(tmp_path)] == ["a", "smith/a"]
    assert "left out 2 files" in caplog.text
    assert read(tmp_path / "c.note") == [Note("c.note", "x")]


def test_metadata_fills_what_notes_lack(tmp_path, caplog):
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text("x")
    write_jsonl(tmp_path / "d.jsonl", [{"note_id": "d", "note_text": "x", "person_id": "own"}])
    about = tmp_path / "about.csv"
    about.write_text("note_id;person_id;note_date\na;01;16.3.2021\nb.txt;02;2.4.2021\nd;03;\n")
    found = [(note.person_id, note.note_date) for note in read(tmp_path, metadata=about, date="2000-01-01")]
    assert found == [("01", "2021-03-16"), ("02", "2021-04-02"), (None, "2000-01-01"), ("own", "2000-01-01")]
    assert "1 notes have no row" in caplog.text
    about.write_text("note_id,person_id\na,1\na,2\n")
    with pytest.raises(ChronocasError, match="differing rows"):
        read(tmp_path, metadata=about)


def test_files_of_one_name_in_two_folders_never_share_a_row_of_metadata(tmp_path):
    for folder in ("jones", "smith"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "note.txt").write_text("x")
    about = tmp_path / "about.csv"
    about.write_text("note_id,person_id\nnote,1\n")
    with pytest.raises(ChronocasError, match="more than one folder"):
        read(tmp_path, metadata=about)
    about.write_text("note_id,person_id\nnote,1\nsmith/note,2\n")
    assert [note.person_id for note in read(tmp_path, metadata=about)] == ["1", "2"]


def test_a_word_for_a_missing_value_is_no_patient(tmp_path):
    written = ["NULL", "nan", "None", " ", "Nan"]
    path = write_jsonl(tmp_path / "a.jsonl", [{"note_id": "a", "note_text": "x", "person_id": p} for p in written])
    assert [note.person_id for note in read(path)] == [None, None, None, None, "Nan"]


def test_marked_notes_are_read_in_the_encoding_that_is_named(tmp_path):
    [note] = read(tmp_path / "a.marked", "#note a\nDr Dvořák\n".encode("cp1250"), encoding="cp1250")
    assert note.text == "Dr Dvořák\n"


@given(st.lists(st.text(), min_size=1, max_size=3))
def test_any_text_survives_each_reader(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("texts")
    rows = [{"note_id": f"0{number}", "note_text": text} for number, text in enumerate(texts)]
    with (folder / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("note_id", "note_text"), *(row.values() for row in rows)])
    write_jsonl(folder / "b.jsonl", rows)
    write_jsonl(folder / "c.ndjson", [document(f"\ufeff{text}") for text in texts])
    assert [note.text for note in read(folder)] == texts * 3


_JSON_NOTE = {"note_id": "a", "note_text": "fever", "note_date": "3/4/21", "events": [{"id": 1, "begin": 0, "end": 5}]}
_SAMPLES = {"a.csv": CLEAN, "a.jsonl": json.dumps(_JSON_NOTE), "a.ndjson": json.dumps(document()), "a.txt": TEXT}


@given(st.sampled_from(sorted(_SAMPLES)), st.lists(st.tuples(st.integers(0, 300), st.binary(max_size=4)), max_size=4))
def test_damaged_files_give_notes_or_clear_errors(tmp_path_factory, name, edits):
    content = bytearray(_SAMPLES[name].encode())
    for offset, replacement in edits:
        content[offset : offset + 2] = replacement
    try:
        found = read(tmp_path_factory.mktemp("damaged") / name, bytes(content))
    except ChronocasError as error:
        found = [error.code]
    assert "unreadable" not in found  # The code for an exception that no reader foresaw.
