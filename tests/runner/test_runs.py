"""Runs: workers, ids, adding and amending, and what is never overwritten."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from running import annotations, cli, contents, numbered_notes, table, write_jsonl

from chronocas.engine.runner.journal import Journal
from chronocas.engine.runner.results import JournalResults
from chronocas.engine.runner.stems import plain_stem

NOTES, OUT = Path("notes.jsonl"), Path("out")


def test_the_files_are_the_same_for_any_number_of_workers(run):
    write_jsonl(NOTES, numbered_notes(20) * 2)
    run(NOTES, "-o", "one", "--workers", 1)
    run(NOTES, "-o", "three", "--workers", 3)
    assert contents(Path("one")) == contents(Path("three"))
    first = annotations(Path("one"))[0]
    assert ([event["text"] for event in first["events"]], first["times"], first["links"]) == (["fever"], None, None)


def test_timelines_that_workers_build_are_the_same(run, monkeypatch):
    monkeypatch.setattr("chronocas.engine.runner.results._BATCH", 2)
    notes = [note | {"person_id": f"p{n % 11}" if n % 5 else None} for n, note in enumerate(numbered_notes(40))]
    for workers in (1, 2):
        run(write_jsonl(NOTES, notes), "-o", workers, "--workers", workers)
    assert table(Path("1/timeline.csv")) == table(Path("2/timeline.csv")) != []


def test_awkward_and_repeated_ids_lose_and_overwrite_nothing(run, tmp_path):
    ids = ["../x", "/abs", "..", "a", "A", "a", "a~4", "TypeSystem", "NUL", "x" * 400, "x" * 401, "é", "=1", "007"]
    write_jsonl(NOTES, [{"note_id": name, "note_text": f"fever {n}"} for n, name in enumerate(ids)])
    before = set(tmp_path.iterdir())
    assert "1 note had the id of an earlier one" in run(NOTES, "-o", OUT)
    assert set(tmp_path.iterdir()) - before == {tmp_path / OUT}
    assert len({path.name.lower() for path in OUT.glob("xmi/[!.]*.xmi")}) == len(ids)
    assert [row["note_id"] for row in table(OUT / "events.csv")] == ids
    assert f"0 done, {len(ids)} already done" in run(NOTES, "-o", OUT)

    cli("convert", OUT, "-o", "back", "--to", "jsonl")
    pairs = [sorted((note["note_id"], note["text"]) for note in annotations(out)) for out in (OUT, Path("back"))]
    assert pairs[0] == pairs[1]


@given(st.text(st.characters()))
def test_a_stem_is_one_short_visible_name(note_id):
    stem = plain_stem(note_id)
    assert 0 < len(stem.encode()) < 130
    assert stem.isprintable()
    assert not set(stem) & set('/\\:*?"<>|~')
    assert not stem.startswith(".")


def test_adding_keeps_the_old_and_supersedes_by_id(run):
    notes = numbered_notes(6)
    run(write_jsonl(NOTES, notes[:4]), "-o", OUT)
    notes[1]["note_text"] = "Amended: cough"
    more = write_jsonl(Path("more.jsonl"), [notes[1], *notes[3:]])
    assert "--add" in run(more, "-o", OUT, status=2)
    printed = run(more, "-o", OUT, "--add")
    assert "4 notes: 3 done, 1 already done" in printed
    assert "1 note superseded" in printed
    run(write_jsonl(Path("all.jsonl"), notes), "-o", "unbroken")
    assert contents(OUT) == contents(Path("unbroken"))


def test_earlier_failures_stand_until_the_note_is_done(run):
    run(write_jsonl(NOTES, [*numbered_notes(1), {"note_id": "x", "note_text": "RAISE"}]), "-o", OUT, status=1)
    run(write_jsonl(Path("b.jsonl"), [{"note_id": "y", "note_text": "fever"}]), "-o", OUT, "--add")
    assert [row["note_id"] for row in table(OUT / "errors.csv")] == ["x"]
    run(write_jsonl(Path("c.jsonl"), [{"note_id": "x", "note_text": "fever"}]), "-o", OUT, "--add")
    assert not (OUT / "errors.csv").exists()


@pytest.mark.parametrize("changed", [numbered_notes(2), [{"note_id": "000", "note_text": "another"}]])
def test_a_finished_run_loses_nothing_when_its_input_file_is_replaced(run, changed):
    run(write_jsonl(NOTES, numbered_notes(3)), "-o", OUT)
    before = contents(OUT)
    assert "other-input" in run(write_jsonl(NOTES, changed), "-o", OUT, status=2)
    assert contents(OUT) == before


def test_a_changed_xmi_file_is_noticed_even_if_its_text_is_not(run):
    run(write_jsonl(NOTES, numbered_notes(2)), "-o", "first")
    assert "2 notes kept what came with them" in run("first/xmi", "-o", OUT)
    assert "2 already done" in run("first/xmi", "-o", OUT)
    file = Path("first/xmi/000.xmi")
    file.write_text(file.read_text().replace('"PROBLEM"', '"TEST"'))
    assert "1 note superseded" in run("first/xmi", "-o", OUT, "--add")
    assert annotations(OUT)[0]["events"][0]["category"] == "TEST"
    run("first/xmi", "-o", "redone", "--replace")
    assert annotations(Path("redone"))[0]["events"][0]["category"] == "PROBLEM"


def test_a_run_records_its_models_and_refuses_others(run):
    run(write_jsonl(NOTES, numbered_notes(2)), "-o", OUT)
    recorded = json.loads((OUT / "run.json").read_text())
    assert recorded["pipeline"]["steps"]["Test"]["resources"]["model"] == hashlib.sha256(b"fever cough").hexdigest()
    assert recorded["descriptor"]["sha256"] == hashlib.sha256(Path("toy.xml").read_bytes()).hexdigest()
    Path("words.model").write_text("cough")
    assert "steps/Test/resources/model" in run(NOTES, "-o", OUT, "--add", status=2)


def test_a_later_journal_is_refused(run):
    run(write_jsonl(NOTES, numbered_notes(1)), "-o", OUT)
    with closing(sqlite3.connect(OUT / "chronocas.journal")) as journal:
        journal.execute("PRAGMA user_version = 99")
    assert "newer-format" in run(NOTES, "-o", OUT, status=2)


def test_corpus_formats_can_be_asked_for_later_but_not_per_note_ones(run):
    run(write_jsonl(NOTES, numbered_notes(2)), "-o", OUT)
    assert "2 already done" in run(NOTES, "-o", OUT, "--to", "omop")
    assert len(table(OUT / "note_nlp.csv")) == 3
    assert "other-format" in run(NOTES, "-o", OUT, "--to", "brat", status=2)
    shutil.rmtree(OUT / "xmi")
    assert "other-format" in run(NOTES, "-o", OUT, status=2)


def test_overwriting_must_be_asked_for_and_removes_only_results(run):
    OUT.mkdir()
    (OUT / "mine.txt").write_text("keep")
    write_jsonl(NOTES, numbered_notes(3))
    assert "output-exists" in run(NOTES, "-o", OUT, status=2)
    run(NOTES, "-o", OUT, "--overwrite")
    assert "input-in-output" in run(OUT / "xmi", "-o", OUT, "--overwrite", status=2)
    assert "missing-column" in run(write_jsonl(Path("b.jsonl"), [{"a": 1}]), "-o", OUT, "--overwrite", status=2)
    assert len(annotations(OUT)) == 3
    cli("convert", NOTES, "-o", OUT, "--to", "jsonl", "--overwrite")
    assert contents(OUT).keys() == {"mine.txt", "annotations.jsonl"}


def test_results_inside_the_input_folder_are_not_input(run):
    Path("notes").mkdir()
    Path("notes/a.txt").write_text("fever")
    for out in ("notes/out", "notes/out", "notes/other"):
        assert "1 note: " in run("notes", "-o", out)


def test_patients_come_together_in_date_order(run):
    people = [("b", "2021-02-01"), (None, None), ("a", None), ("b", "2020-01-01"), (None, None), ("a", "2021-01-01")]
    notes = [{"note_id": n, "person_id": p, "note_date": d, "note_text": ""} for n, (p, d) in enumerate(people)]
    run(write_jsonl(NOTES, notes), "-o", OUT)
    with closing(Journal(OUT / "chronocas.journal")) as journal:
        groups = [[note.note_id for note in group] for group in JournalResults(journal, "", "").by_patient()]
    assert groups == [["1"], ["4"], ["5", "2"], ["3", "0"]]


@pytest.mark.parametrize(
    ("piped", "options", "note_id"),
    [
        ("fever\r\n", [], "stdin"),
        ('{"note_id": "a", "note_text": "fever\\r\\n"}', [], "a"),
        ('ID,BODY\na,"fever\r\n"', ["--from", "csv", "--column", "note_id=ID", "--column", "note_text=BODY"], "a"),
    ],
)
def test_standard_input(run, piped, options, note_id):
    run("-", "-o", OUT, "--date", "4/3/2021", "--date-order", "dmy", *options, stdin=piped.encode())
    assert [(n["note_id"], n["text"], n["note_date"]) for n in annotations(OUT)] == [
        (note_id, "fever\r\n", "2021-03-04")
    ]


@pytest.mark.parametrize(
    "wrong",
    [["--to", "xml"], ["--from", "omop"], ["--date", "3/4/2021"], ["--column", "body=X"], ["--encoding", "hex"]],
)
def test_a_wrong_call_leaves_no_folder(run, wrong):
    run(write_jsonl(NOTES, numbered_notes(1)), "-o", OUT, *wrong, status=2)
    assert not OUT.exists()


def test_trees_are_given_to_the_notes_that_have_them(run):
    Path("notes").mkdir()
    for name in "abc":
        Path(f"notes/{name}.txt").write_text("No fever.")
    Path("notes/a.xml.tree").write_text("(S (NP (DT No) (NN fever)) (. .))")
    Path("notes/b.mrg").write_text("(S (NN Other) (NNS words))")
    printed = run("notes", "-o", OUT, "--trees", "notes", status=1)
    assert "3 notes: 2 done, 1 failed" in printed
    assert "1 note had no file in notes" in printed
    assert ["Phrase " in (OUT / f"xmi/{name}.xmi").read_text() for name in "ac"] == [True, False]


def test_the_timeline_is_printed_by_patient(run):
    notes = [*numbered_notes(1), {"note_id": "a", "note_text": "cough"}, {"note_id": "b", "note_text": "fever"}]
    printed = [" ".join(line.split()) for line in run(write_jsonl(NOTES, notes), "-o", OUT, "--print").splitlines()]
    assert printed[printed.index("Patient p0") + 1] == "2021-03-28 occurred PROBLEM fever"
    assert printed[printed.index("Note b") + 1] == "undated occurred PROBLEM fever"


def test_the_examples_come_with_the_package(run):
    run("--examples", "-o", OUT)
    assert annotations(OUT)


def test_a_layer_that_no_step_looked_for_is_found_by_a_later_run(tmp_path):
    notes = write_jsonl(tmp_path / "notes.jsonl", [{"note_id": "a", "note_text": "Colectomy on 3/8/2021."}])
    cli("run", notes, "-d", "chronocas.descriptors.TimesAlone", "--to", "jsonl", "-o", tmp_path / "times")
    cli("run", tmp_path / "times", "--to", "jsonl", "-o", tmp_path / "whole")
    [note] = annotations(tmp_path / "whole")
    assert [(event["text"], event["date"]) for event in note["events"]] == [("Colectomy", "2021-03-08")]
