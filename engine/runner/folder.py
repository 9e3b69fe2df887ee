"""The output folder: taking it over, and clearing out of it only what a run put there."""

import os
import shutil
import sqlite3
from collections.abc import Collection, Iterable
from pathlib import Path

from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.inputs import JOURNAL
from chronocas.engine.runner.journal import Journal

ERRORS = "errors.csv"
MANIFEST = "run.json"


def open_journal(out: Path, inputs: Iterable[Path], overwrite: bool) -> Journal:
    for path in inputs:
        if path.resolve().is_relative_to(out.resolve()):
            raise ChronocasError("input-in-output", f"{path} lies in the output folder. Choose another with -o.")
    if not overwrite and not (out / JOURNAL).exists() and any(not name.startswith(".") for name in listing(out)):
        raise ChronocasError("output-exists", f"{out} is not empty. Choose another folder, or give --overwrite.")
    out.mkdir(parents=True, exist_ok=True)
    try:
        return _opened(out, overwrite)
    except sqlite3.DatabaseError as error:
        if not overwrite or isinstance(error, sqlite3.OperationalError):
            raise
    for damaged in out.glob(f"{JOURNAL}*"):
        damaged.unlink()
    return _opened(out, overwrite)


def _opened(out: Path, overwrite: bool) -> Journal:
    journal = Journal(out / JOURNAL)
    try:
        if overwrite:
            earlier = {*journal.fact("outputs", []), ERRORS, MANIFEST}
            journal.record_facts(overwriting=True)
            for name in earlier & listing(out).keys():
                remove(out / name)
            journal.clear()
        elif journal.fact("overwriting"):
            raise ChronocasError("output-exists", f"{out} was only partly cleared. Give --overwrite again.")
    except BaseException:
        journal.close()
        raise
    return journal


def listing(out: Path) -> dict[str, tuple[int, int]]:
    """What is at the top of the folder, with values that change when it is written again."""
    statuses = {path.name: path.lstat() for path in out.iterdir()} if out.is_dir() else {}
    return {name: (status.st_ino, status.st_mtime_ns) for name, status in statuses.items()}


def sweep(folder: Path, stems: Collection[str] = ()) -> None:
    """Remove the files of notes that have no result, and the scratch files of writers that were killed."""
    if not folder.is_dir():
        return
    with os.scandir(folder) as entries:
        for entry in entries:
            scratch = entry.name.startswith(".") and entry.name.endswith(".partial")
            if scratch or (entry.name if entry.is_dir() else entry.name.rpartition(".")[0]) in stems:
                remove(Path(entry))


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
