import pytest
from dated_notes import note, on
from running import cli, write_jsonl

import chronocas
from chronocas.engine.records import to_record
from chronocas.engine.timeline.site import HTML


class Patients:
    def __init__(self, *people):
        self.by_patient = lambda: ([on("2021-03-08", "CT|Tb", note_id="a", person=person)] for person in people)


def pages(out):
    return sorted(path.name for path in (out / "html").iterdir())


def test_the_command_writes_a_page_for_each_patient(tmp_path):
    notes = [on(f"2021-03-0{day}", "CT|Tb", person=person) for day, person in enumerate("aba", start=1)]
    cli("convert", write_jsonl(tmp_path / "notes.jsonl", map(to_record, notes)), "--to", "html", "-o", tmp_path / "out")
    assert pages(tmp_path / "out") == ["a.html", "b.html", "index.html"]
    assert (
        "<td>2</td><td>2</td><td>2021-03-01</td><td>2021-03-03</td>" in (tmp_path / "out/html/index.html").read_text()
    )


def test_every_patient_has_a_file_of_their_own_in_the_folder(tmp_path):
    people = "a", "A", None, None, "../b", "index", "INDEX", "x" * 300, "x" * 301, "\ud800", "<i>"
    HTML.write_corpus(Patients(*people), tmp_path)
    assert len({name.lower() for name in pages(tmp_path)}) == len(people) + 1
    assert [path.name for path in tmp_path.iterdir()] == ["html"]
    assert "<i>" not in (tmp_path / "html" / "index.html").read_text()


def test_only_the_pages_of_patients_who_are_gone_are_removed(tmp_path):
    HTML.write_corpus(Patients("a", "b"), tmp_path)
    (tmp_path / "html" / "mine.html").write_text("<p>Mine</p>")
    HTML.write_corpus(Patients("b"), tmp_path)
    assert pages(tmp_path) == ["b.html", "index.html", "mine.html"]


def test_a_page_is_of_one_patient():
    with pytest.raises(chronocas.ChronocasError, match="same person_id"):
        chronocas.page([note(None, "Well.", person=person) for person in "ab"])
