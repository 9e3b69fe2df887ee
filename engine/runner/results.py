"""A journal's notes, as the writers of corpus files see them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from chronocas.engine.notes import Concept, Event, Link, Note, Section, Time
from chronocas.engine.runner.journal import BY_PATIENT, IN_ORDER, Journal


@dataclass(frozen=True)
class JournalResults:
    journal: Journal
    started: str
    system: str

    @property
    def concept_ids(self) -> Mapping[str, int]:
        concept_ids: Mapping[str, int] = self.journal.fact("concept_ids", {})
        return concept_ids

    def lines(self) -> Iterator[bytes]:
        return self.journal.lines(IN_ORDER)

    def __iter__(self) -> Iterator[Note]:
        return map(stored_note, self.lines())

    def by_patient(self) -> Iterator[list[Note]]:
        return patients(map(stored_note, self.journal.lines(BY_PATIENT)))


def patients(notes: Iterable[Note]) -> Iterator[list[Note]]:
    """Group notes that are sorted by patient. A note with no person_id is a patient of its own."""
    return (list(group) for _, group in groupby(notes, key=lambda note: note.person_id or object()))


def stored_note(line: bytes) -> Note:
    """A record of our own making. `from_record` checks every field, and takes several times as long."""
    record = json.loads(line)
    del record["format_version"]
    for event in record["events"] or ():
        event["concepts"] = [Concept(**concept) for concept in event["concepts"]]
    for layer, kind in {"sections": Section, "events": Event, "times": Time, "links": Link}.items():
        record[layer] = record[layer] and [kind(**item) for item in record[layer]]
    return Note(**record)
