"""The Python interface."""

import datetime
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from cassis import Cas

from chronocas.engine.conversion import METADATA_FEATURES, fill_metadata, to_cas, to_note
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.formats.xmi.findings import check_findings
from chronocas.engine.formats.xmi.loading import add_types
from chronocas.engine.formats.xmi.reading import adopt
from chronocas.engine.notes import Note
from chronocas.engine.pipeline import Pipeline, check_length
from chronocas.engine.plan import make_plan
from chronocas.engine.records import LAYERS, from_record, to_record
from chronocas.engine.registry import Registry


class Engine:
    """A loaded pipeline. Several threads may use one at once."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.typesystem = pipeline.plan.typesystem

    def __call__(self, text: str, date: str | datetime.date | None = None, **fields: Any) -> Note:
        """Annotate one text. `fields` are the other input columns, such as person_id and admission_date."""
        _require_known(fields, (*METADATA_FEATURES, *LAYERS))
        return self.annotate({"note_id": "note", "note_text": text, "note_date": date, **fields})

    def annotate(self, note: Note | Mapping[str, Any], replace: bool = False) -> Note:
        """Annotate a Note, or a mapping with the input columns. What it already has is kept, unless `replace`."""
        checked = from_record(to_record(note) if isinstance(note, Note) else note)
        check_length(checked.text)
        cas = to_cas(checked, self.typesystem)
        self.pipeline.process(cas, replace)
        return to_note(cas)

    def stream(self, notes: Iterable[Note | Mapping[str, Any]], replace: bool = False) -> Iterator[Note]:
        return (self.annotate(note, replace) for note in notes)

    def process(self, cas: Cas, replace: bool = False, date: str | datetime.date | None = None, **fields: Any) -> Cas:
        """Annotate any cassis CAS in place, and return it. `date` and `fields` supply what its metadata lacks.

        The CAS gains the types that it lacks. If its own annotations gain features too, they are made anew, so select
        them again.
        """
        given = _checked_fields({"note_date": date, **fields})
        add_types(cas, self.typesystem)
        adopt(cas, "the CAS")
        check_findings(cas, "the CAS")
        fill_metadata(cas, given)
        self.pipeline.process(cas, replace)
        return cas


def _require_known(fields: Iterable[str], known: Collection[str]) -> None:
    """A misspelt admission_date would otherwise leave its note without that anchor, and say nothing."""
    for name in fields:
        if name not in known:
            raise ChronocasError("bad-note", f'A note has no field "{name}". {suggest(name, known)}')


def _checked_fields(fields: Mapping[str, Any]) -> dict[str, str | None]:
    _require_known(fields, METADATA_FEATURES)
    note = from_record({"note_id": "note", "note_text": "", **fields})
    return {name: getattr(note, name) for name in fields}


def load(
    descriptor: str | Path = "clinical", settings: Mapping[str, Any] | None = None, plugins: Iterable[str | Path] = ()
) -> Engine:
    """Load a built-in pipeline or a descriptor. `settings` and `plugins` are `--set` and `--plugin`."""
    return Engine(Pipeline(make_plan(descriptor, settings, Registry(map(Path, plugins)))))
