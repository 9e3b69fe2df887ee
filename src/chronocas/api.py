"""The Python interface."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from cassis import Cas

from chronocas.engine.conversion import to_cas, to_note
from chronocas.engine.notes import Note
from chronocas.engine.pipeline import Pipeline, check_length
from chronocas.engine.plan import make_plan
from chronocas.engine.records import from_record, to_record
from chronocas.engine.registry import Registry


class Engine:
    """A loaded pipeline. Several threads may use one at once."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.typesystem = pipeline.plan.typesystem

    def __call__(self, text: str, date: str | datetime.date | None = None, **fields: Any) -> Note:
        """Annotate one text. `fields` are the other input columns, such as person_id and admission_date."""
        return self.annotate({"note_id": "note", "note_text": text, "note_date": date, **fields})

    def annotate(self, note: Note | Mapping[str, Any], replace: bool = False) -> Note:
        """Annotate a Note, or a mapping with the input columns. What it already has is kept, unless `replace`."""
        checked = from_record(to_record(note) if isinstance(note, Note) else note)
        check_length(checked.text)
        return to_note(self.process(to_cas(checked, self.typesystem), replace))

    def stream(self, notes: Iterable[Note | Mapping[str, Any]], replace: bool = False) -> Iterator[Note]:
        return (self.annotate(note, replace) for note in notes)

    def process(self, cas: Cas, replace: bool = False) -> Cas:
        """Annotate a CAS in place, and return it."""
        self.pipeline.process(cas, replace)
        return cas


def load(
    descriptor: str | Path = "clinical", settings: Mapping[str, Any] | None = None, plugins: Iterable[str | Path] = ()
) -> Engine:
    """Load a built-in pipeline or a descriptor. `settings` and `plugins` are `--set` and `--plugin`."""
    return Engine(Pipeline(make_plan(descriptor, settings, Registry(map(Path, plugins)))))
