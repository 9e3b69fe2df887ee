"""One attempt at a run: it does the notes that the journal lacks, and then writes the corpus files."""

import json
import logging
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.files import atomic
from chronocas.engine.formats.base import Source
from chronocas.engine.formats.inputs import JOURNAL
from chronocas.engine.formats.spreadsheet import write_csv
from chronocas.engine.runner import folder
from chronocas.engine.runner.identity import differences, environment, pipeline_identity
from chronocas.engine.runner.job import Done, Job, cannot_write
from chronocas.engine.runner.journal import FORMAT_VERSION, Journal
from chronocas.engine.runner.pool import TIME_LIMIT, Pool, Task, available_cores
from chronocas.engine.runner.results import JournalResults

log = logging.getLogger(__name__)

_FAILURES_SHOWN = 5
_ADD_OR_OVERWRITE = "Give --add to keep its results and add or amend these notes, or --overwrite to start again."


@dataclass(frozen=True)
class RunOptions:
    inputs: tuple[Path, ...] = ()  # Where the notes come from, by which a resumed run is known.
    workers: int | None = None
    time_limit: float = TIME_LIMIT
    add: bool = False
    overwrite: bool = False
    concept_ids: Mapping[str, int] | None = None


@dataclass
class Summary:
    """`done`, `already_done` and `failed` add up to the notes in the input."""

    done: int = 0
    already_done: int = 0
    failed: int = 0
    amended: int = 0
    removed: int = 0
    repeated_ids: int = 0
    in_results: int = 0
    remarks: Counter[str] = field(default_factory=Counter)


def run_corpus(job: Job, sources: Iterable[Source], options: RunOptions) -> Summary:
    """Start, resume or add to the run in `job.out`. Nothing there changes until the call is known to be right."""
    assert job.out is not None
    _check_formats(job)
    job.load_models()
    sources = iter(sources)
    first = next(sources, None)
    if first is None and not options.add:
        raise ChronocasError("no-notes", "The input holds no notes.")
    try:
        with closing(folder.open_journal(job.out, options.inputs, options.overwrite)) as journal:
            return _Attempt(job, options, journal).run(chain([first] if first else [], sources))
    except OSError as error:
        raise cannot_write(job.out, error.strerror or error) from None
    except BrokenProcessPool:
        raise cannot_write(job.out, "a worker was killed, or ran out of memory") from None
    except sqlite3.OperationalError as error:
        raise cannot_write(job.out, error) from None
    except (sqlite3.DatabaseError, zlib.error):
        problem = f"The journal in {job.out} is damaged. Restore it, or give --overwrite to start again."
        raise ChronocasError("damaged-run", problem) from None


def _check_formats(job: Job) -> None:
    writable = [name for name, each in job.registry.formats.items() if each.write_note or each.write_corpus]
    for name in job.formats:
        if name not in writable:
            raise ChronocasError("unknown-format", f'"{name}" cannot be written. {suggest(name, writable)}')
        if check := job.registry.format(name).check:
            check()


class _Attempt:
    def __init__(self, job: Job, options: RunOptions, journal: Journal) -> None:
        self._job, self._options, self._journal = job, options, journal
        self._out = journal.path.parent
        self._inputs = json.dumps([_known_as(path) for path in options.inputs])
        self._pipeline = pipeline_identity(job)
        self._number = journal.fact("attempt", 0) + 1
        self._first_position = journal.next_position() if options.add else 0
        self._summary = Summary()
        self._changing = False

    def run(self, sources: Iterable[Source]) -> Summary:
        if self._journal.count():
            self._check_resumable()
        self._begin()
        tqdm.monitor_interval = 0  # Its thread could hold a lock at the moment when a worker is forked.
        with Pool(self._job, self._options.workers, self._options.time_limit) as pool:
            for task in tqdm(pool.run(sources, self._claim), unit=" notes", disable=None, leave=False, miniters=1):
                self._keep(task)
        self._settle()
        self._export()
        return self._summary

    def _check_resumable(self) -> None:
        journal, out = self._journal, self._out
        if changed := differences(journal.fact("pipeline"), self._pipeline):
            problem = f"{out} was made by another pipeline, which differs in {', '.join(changed[:4])}."
            raise ChronocasError("other-pipeline", f"{problem} Choose another folder, or give --overwrite.")
        if journal.fact("inputs") != self._inputs:
            if not self._options.add:
                raise ChronocasError("other-input", f"{out} holds a run on other input. {_ADD_OR_OVERWRITE}")
            if not journal.fact("finished"):
                log.warning("The run on %s was not finished. Give that input with --add too.", journal.fact("inputs"))
        for name in (writer.name for writer in self._job.writers if writer.write_note):
            if name not in journal.fact("formats") or not (self._options.add or self._still_has(name)):
                problem = f"{out} lacks {name} for the notes that are done, and it is written as each is annotated."
                raise ChronocasError("other-format", f"{problem} Give --overwrite, or use `chronocas convert`.")

    def _still_has(self, name: str) -> bool:
        return name not in self._journal.fact("exported", []) or (self._out / name).exists()

    def _begin(self) -> None:
        """Formats that were asked for earlier are still written, so that no file in the folder goes stale."""
        journal, job = self._journal, self._job
        earlier = journal.fact("formats", []) if journal.count() else []
        job.formats = tuple(dict.fromkeys([*earlier, *job.formats]))
        _check_formats(job)
        per_note = [writer.name for writer in job.writers if writer.write_note]
        journal.record_facts(
            attempt=self._number,
            started=journal.fact("started", _now()),
            pipeline=self._pipeline,
            inputs=self._inputs,
            formats=job.formats,
            outputs=sorted({*journal.fact("outputs", []), *per_note}),
        )
        if self._options.concept_ids is not None:
            journal.record_facts(concept_ids=self._options.concept_ids)

    def _claim(self, task: Task) -> str | None:
        journal, note, add = self._journal, task.loaded, self._options.add
        assert note is not None
        if entry := journal.earlier(note, self._number):
            journal.see(entry, None if add else task.number, self._number)
            if entry.done and entry.digest == note.digest:
                return None
            if entry.done and entry.settled and not add:
                problem = f"The note {note.note_id!r} has changed since the run in {self._out} was finished."
                raise ChronocasError("other-input", f"{problem} {_ADD_OR_OVERWRITE}")
            self._summary.amended += entry.done
            journal.reopen(entry, note)
        stem = entry.stem if entry else journal.add(note, self._first_position + task.number, self._number)
        if not self._changing:
            self._changing = True
            self._write_manifest(finished=None)
        journal.commit()  # Before any file is written, so that none is ever without its entry.
        return stem

    def _keep(self, task: Task) -> None:
        summary, name = self._summary, task.loaded.note_id if task.loaded else task.name
        if task.outcome is None:
            summary.already_done += 1
        elif isinstance(task.outcome, Done):
            assert task.stem is not None
            self._journal.store(task.stem, name, task.outcome.record, self._number)
            summary.done += 1
            summary.remarks.update(task.outcome.remarks)
        else:
            self._journal.fail(name, task.outcome, task.number, self._number, self._inputs)
            summary.failed += 1
            if summary.failed <= _FAILURES_SHOWN:
                log.warning("%s%s", "" if task.outcome.message.startswith(name) else f"{name!r}: ", task.outcome)

    def _settle(self) -> None:
        journal, add = self._journal, self._options.add
        if not add:
            if missing := journal.count_missing(self._number):
                problem = f"{missing} notes of the finished run in {self._out} are gone from the input, or unreadable."
                raise ChronocasError("other-input", f"{problem} {_ADD_OR_OVERWRITE}")
            self._summary.removed = journal.discard_unseen(self._number)
        journal.commit()
        stale = journal.stems_without_record()
        for name in journal.fact("outputs"):
            per_note = name in self._job.registry.formats and self._job.registry.format(name).write_note
            folder.sweep(self._out / name, stale if per_note else ())
        folder.sweep(self._out)
        journal.settle(self._number, self._inputs if add else None)
        self._summary.in_results = journal.count()
        self._summary.repeated_ids = journal.count_repeated_ids()

    def _export(self) -> None:
        journal, out, plan = self._journal, self._out, self._job.plan
        if next(journal.failures(), None):
            write_csv(out / folder.ERRORS, ("note_id", "code", "reason"), journal.failures(), ("reason",))
        else:
            folder.remove(out / folder.ERRORS)
        system = f"chronocas {self._pipeline['chronocas']} {plan.descriptor.name if plan else ''}".strip()
        results = JournalResults(journal, journal.fact("started"), system, self._options.workers or available_cores())
        writers = [writer.write_corpus for writer in self._job.writers if writer.write_corpus]
        for write in tqdm(writers, "writing", unit=" formats", disable=None, leave=False):
            before = folder.listing(out)
            write(results, out)
            written = {name for name, _ in folder.listing(out).items() - before.items() if not name.startswith(JOURNAL)}
            journal.record_facts(outputs=sorted({*journal.fact("outputs"), *written}))
        journal.record_facts(exported=list(folder.listing(out)))
        self._write_manifest(finished=_now())

    def _write_manifest(self, finished: str | None) -> None:
        self._journal.record_facts(finished=finished)
        manifest = {
            "format_version": FORMAT_VERSION,
            "started": self._journal.fact("started"),
            "finished": finished,
            "notes": self._journal.count(),
            "failed": sum(1 for _ in self._journal.failures()),
            "formats": self._job.formats,
            **environment(self._job),
            "pipeline": self._pipeline,
        }
        with atomic(self._out / folder.MANIFEST) as scratch:
            scratch.write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def _known_as(path: Path) -> str:
    """A pipe has another name each time."""
    return str(path.resolve()) if path.is_file() or path.is_dir() else "-"


def _now() -> str:
    return datetime.now().isoformat(timespec="seconds")
