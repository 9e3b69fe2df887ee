import pytest

from chronocas import ChronocasError
from chronocas.engine.conversion import to_cas, to_note
from chronocas.engine.formats.base import FileSource
from chronocas.engine.formats.brat import read_brat, write_brat
from chronocas.engine.notes import Event, Link, Note, Time
from chronocas.typesystem.access import default_typesystem

TEXT = "On May 3 no fever. Then CT."
MACCROBAT = """T1\tDate 3 8\tMay 3
T2\tSign_symptom 12 17\tfever
E1\tSign_symptom:T2
T3\tDiagnostic_procedure 24 26\tCT
A1\tPOLARITY E1 NEG
*\tOVERLAP T1 E1
R1\tBEFORE Arg1:E1 Arg2:T3\t
"""


def read(path):
    return to_note(FileSource(path, read_brat).load(default_typesystem()))


@pytest.mark.parametrize("saved", [MACCROBAT, "\ufeff" + MACCROBAT.replace("\n", "\r\n")])
def test_overlap_sets_become_containers_and_share_their_order(tmp_path, saved):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "a.ann").write_bytes(saved.encode())
    note = read(tmp_path / "a.ann")
    assert [(e.text, e.category, e.polarity) for e in note.events] == [
        ("fever", "PROBLEM", "NEG"),
        ("CT", "TEST", "POS"),
    ]
    assert note.links == [Link("T1", "CONTAINS", "T2"), Link("T1", "BEFORE", "T3"), Link("T2", "BEFORE", "T3")]


def test_offsets_may_count_a_windows_line_end_as_one_character(tmp_path):
    (tmp_path / "a.txt").write_bytes(TEXT.replace(". ", ".\r\n").encode())
    (tmp_path / "a.ann").write_text(MACCROBAT)
    assert [event.text for event in read(tmp_path / "a.ann").events] == ["fever", "CT"]


def test_offsets_that_miss_the_text_are_refused(tmp_path):
    (tmp_path / "a.txt").write_text(" " + TEXT)
    (tmp_path / "a.ann").write_text(MACCROBAT)
    with pytest.raises(ChronocasError, match=r"a.ann line 1"):
        read(tmp_path / "a.ann")


def test_a_note_survives_writing(tmp_path):
    events = [Event("T1", 0, 11, "PROBLEM", "NEG", "POSSIBLE", date="2021")]
    note = Note("a", "chest\r\npain 😀 in 2021", events=events, times=[Time("T2", 17, 21, "DATE", "NA", "2021")])
    note.links = [Link("T2", "CONTAINS", "T1")]
    write_brat(to_cas(note, default_typesystem()), tmp_path, "a")
    assert read(tmp_path / "brat" / "a.ann") == note


def test_an_unknown_value_is_left_unset_and_reported(tmp_path, caplog):
    (tmp_path / "n.txt").write_text(TEXT)
    (tmp_path / "n.ann").write_text(MACCROBAT.replace("E1 NEG", "E1 NOPE"))
    assert read(tmp_path / "n.ann").events[0].polarity is None
    assert "polarity" in caplog.text
