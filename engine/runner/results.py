"""A journal's notes, as the writers of corpus files see them."""

import json
import multiprocessing
import os
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from chronocas.engine.notes import Concept, Event, Link, Note, Section, Time
from chronocas.engine.runner.journal import Journal
from chronocas.engine.runner.worker import START_METHOD, follow_parent

T = TypeVar("T")
_BATCH = 100  # Notes that go to a worker together.


@dataclass(frozen=True)
class JournalResults:
    journal: Journal
    started: str
    system: str
    workers: int = 1

    @property
    def concept_ids(self) -> Mapping[str, int]:
        concept_ids: Mapping[str, int] = self.journal.fact("concept_ids", {})
        return concept_ids

    def lines(self) -> Iterator[bytes]:
        return self.journal.lines()

    def __iter__(self) -> Iterator[Note]:
        return map(stored_note, self.lines())

    def by_patient(self) -> Iterator[list[Note]]:
        return map(_unpacked, self.journal.patients())

    def map_patients(self, work: Callable[[list[Note]], T]) -> Iterator[T]:
        """On one core, building timelines would be the part of a large run that no worker shortens."""
        workers = min(self.workers, self.journal.count() // _BATCH)
        if workers < 2:
            yield from map(work, self.by_patient())
            return
        context = multiprocessing.get_context(START_METHOD)
        with ProcessPoolExecutor(workers, context, follow_parent, (os.getpid(),)) as pool:
            # The pool's own `map` would read the whole corpus ahead.
            waiting: deque[Future[list[T]]] = deque()
            for batch in _batches(self.journal.patients()):
                waiting.append(pool.submit(_do_batch, work, batch))
                if len(waiting) > 2 * workers:
                    yield from waiting.popleft().result()
            for future in waiting:
                yield from future.result()


def _batches(records_by_patient: Iterable[list[bytes]]) -> Iterator[list[list[bytes]]]:
    batch: list[list[bytes]] = []
    for records in records_by_patient:
        batch.append(records)
        if sum(map(len, batch)) >= _BATCH:
            yield batch
            batch = []
    yield batch


def _do_batch(work: Callable[[list[Note]], T], batch: list[list[bytes]]) -> list[T]:
    return [work(_unpacked(records)) for records in batch]


def _unpacked(records: list[bytes]) -> list[Note]:
    return [stored_note(zlib.decompress(record)) for record in records]


def stored_note(line: bytes) -> Note:
    """A record of our own making. `from_record` checks every field, and takes several times as long."""
    record = json.loads(line)
    del record["format_version"]
    for event in record["events"] or ():
        event["concepts"] = [Concept(**concept) for concept in event["concepts"]]
    for layer, kind in {"sections": Section, "events": Event, "times": Time, "links": Link}.items():
        record[layer] = record[layer] and [kind(**item) for item in record[layer]]
    return Note(**record)
