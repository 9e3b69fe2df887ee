"""Each fault costs one note, or is put right by repeating the command."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from running import annotations, contents, numbered_notes, table, write_jsonl

from chronocas.engine.pipeline import LONGEST_NOTE
from chronocas.engine.runner import worker

COMMAND = [sys.executable, "-c", "from chronocas.cli import main; main()"]
OUT = Path("out")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, signals and /proc")


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.fixture
def stuck(toy, tmp_path):
    """A run of twelve notes, in a process of its own, whose only worker is in the middle of the seventh."""
    notes = numbered_notes(12)
    notes[6]["note_text"] += " WAIT"
    write_jsonl(Path("notes.jsonl"), notes)
    gate = tmp_path / "gate"
    with subprocess.Popen(
        [*COMMAND, *toy, "notes.jsonl", "-o", OUT, "--workers", "1"],
        env={**os.environ, "TOY_GATE": str(gate)},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            until(lambda: gate.exists() and gate.read_text())
            yield process, int(gate.read_text()), notes
        finally:
            process.kill()


@pytest.mark.parametrize("workers", [[], ["--workers", "3"]])
def test_a_note_that_raises_hangs_or_crashes_costs_only_itself(run, workers, caplog):
    notes = numbered_notes(9)
    for number, fault in {1: "RAISE", 3: "HANG", 4: "CRASH", 8: "EXIT"}.items():
        notes[number]["note_text"] = f"Mrs Secret {fault}"
    printed = run(write_jsonl(Path("notes.jsonl"), notes), "-o", OUT, "--time-limit", 3, *workers, status=1)
    assert "9 notes: 5 done, 4 failed" in printed
    assert [note["note_id"] for note in annotations(OUT)] == ["000", "002", "005", "006", "007"]
    assert [(row["note_id"], row["code"]) for row in table(OUT / "errors.csv")] == [
        ("001", "annotator-failed"),
        ("003", "timed-out"),
        ("004", "worker-died"),
        ("008", "worker-died"),
    ]
    assert "Secret" not in printed + caplog.text + (OUT / "errors.csv").read_text()


def test_bad_rows_and_files_fail_alone_and_are_retried(run):
    folder = Path("notes")
    folder.mkdir()
    long_note = {"note_id": "long", "note_text": "x" * (LONGEST_NOTE + 1)}
    table_file = write_jsonl(folder / "a.jsonl", [*numbered_notes(2), [], long_note])
    (folder / "b.csv").write_text("unrelated,columns\n")
    (folder / "c.txt").write_bytes(b"%PDF-1.7")
    run(folder, "-o", OUT, status=1)
    assert [row["code"] for row in table(OUT / "errors.csv")] == ["bad-row", "too-long", "missing-column", "not-text"]

    write_jsonl(table_file, numbered_notes(3))
    (folder / "b.csv").unlink()
    (folder / "c.txt").write_text("fever")
    assert "4 notes: 2 done, 2 already done, 0 failed" in run(folder, "-o", OUT)
    assert not (OUT / "errors.csv").exists()


@linux_only
@pytest.mark.parametrize("stop", ["kill -9", "Ctrl-C"])
def test_a_stopped_run_resumes_to_the_same_result(run, stuck, stop):
    process, worker_pid, _ = stuck
    assert "output-busy" in run("notes.jsonl", "-o", OUT, "--overwrite", status=2)
    if stop == "kill -9":
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait() == 130
        assert "Traceback" not in process.stderr.read()
    process.wait()
    until(lambda: not is_running(worker_pid))
    assert json.loads((OUT / "run.json").read_text())["finished"] is None
    (OUT / "xmi" / ".006.xmi.1.partial").write_text("half")

    assert "6 done, 6 already done" in run("notes.jsonl", "-o", OUT, "--workers", 2)
    run("notes.jsonl", "-o", "unbroken")
    assert contents(OUT) == contents(Path("unbroken"))


@linux_only
def test_a_stopped_run_follows_input_that_has_changed(run, stuck):
    process, _, notes = stuck
    process.kill()
    process.wait()
    notes[1]["note_text"] = "cough"
    notes[2]["note_date"] = "1999-01-01"
    notes[3]["note_text"] = "RAISE"
    write_jsonl(Path("notes.jsonl"), [{"note_id": "new", "note_text": "fever"}, *reversed(notes[1:])])
    run("notes.jsonl", "-o", OUT, status=1)
    run("notes.jsonl", "-o", "unbroken", status=1)
    assert contents(OUT) == contents(Path("unbroken"))


@linux_only
def test_a_worker_that_is_killed_costs_one_note_until_the_command_is_repeated(run, stuck):
    process, worker_pid, _ = stuck
    os.kill(worker_pid, signal.SIGKILL)
    assert process.wait() == 1
    assert [row["note_id"] for row in table(OUT / "errors.csv")] == ["006"]
    run("notes.jsonl", "-o", OUT)
    run("notes.jsonl", "-o", "unbroken")
    assert contents(OUT) == contents(Path("unbroken"))


@linux_only
def test_a_journal_that_cannot_grow_stops_the_run_and_it_resumes(run, toy):
    import resource

    write_jsonl(Path("notes.jsonl"), numbered_notes(30))
    stopped = subprocess.run(
        [*COMMAND, *toy, "notes.jsonl", "-o", OUT],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert (stopped.returncode, "cannot-write" in stopped.stderr) == (1, True), stopped.stderr
    assert "already done" in run("notes.jsonl", "-o", OUT)
    run("notes.jsonl", "-o", "unbroken")
    assert contents(OUT) == contents(Path("unbroken"))


@linux_only
@pytest.mark.parametrize("full_at", ["004.xmi", "events.csv"])
def test_a_full_disk_stops_the_run_and_it_resumes(run, monkeypatch, full_at):
    def replace(scratch, path):
        if path.name == full_at:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return scratch.rename(path)

    write_jsonl(Path("notes.jsonl"), numbered_notes(8))
    with monkeypatch.context() as patched:
        patched.setattr(Path, "replace", replace)
        assert "No space left" in run("notes.jsonl", "-o", OUT, status=1)
    run("notes.jsonl", "-o", OUT)
    run("notes.jsonl", "-o", "unbroken")
    assert contents(OUT) == contents(Path("unbroken"))


def test_workers_that_load_their_own_pipeline_give_the_same(run, monkeypatch):
    write_jsonl(Path("notes.jsonl"), numbered_notes(3))
    run("notes.jsonl", "-o", OUT)
    monkeypatch.setattr(worker, "START_METHOD", "spawn")
    run("notes.jsonl", "-o", "spawned", "--workers", 1)
    assert contents(OUT) == contents(Path("spawned"))


def test_a_damaged_journal_is_reported_and_can_be_overwritten(run):
    run(write_jsonl(Path("notes.jsonl"), numbered_notes(2)), "-o", OUT)
    (OUT / "chronocas.journal").write_bytes(b"rubbish" * 999)
    assert "damaged-run" in run("notes.jsonl", "-o", OUT, status=2)
    assert "2 done" in run("notes.jsonl", "-o", OUT, "--overwrite")
