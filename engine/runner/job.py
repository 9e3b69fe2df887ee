"""What is done to each note. A worker, on this machine or a cluster's, needs nothing else."""

import hashlib
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from cassis import Cas, TypeSystem

from chronocas.engine.conversion import to_note
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import Format, Source
from chronocas.engine.formats.jsonl import as_line
from chronocas.engine.formats.xmi.serializer import serialize
from chronocas.engine.pipeline import Pipeline, check_length, clear_provided
from chronocas.engine.plan import Plan, make_plan
from chronocas.engine.registry import Registry
from chronocas.typesystem.access import default_typesystem, metadata

_NO_DATE = 'came with no note_date, so "yesterday" needs a date in the text (see --date and --metadata)'


class StoppedError(ChronocasError):
    """A fault that is no note's own, such as a full disk. It stops the run, which can be resumed."""


def cannot_write(out: Path | None, reason: object) -> StoppedError:
    problem = f"Writing to {out} failed: {reason}. Make room, or put that right, and repeat the command to resume."
    return StoppedError("cannot-write", problem)


class Loaded(NamedTuple):
    note_id: str
    digest: bytes  # Of all that came with the note, so that a change to any of it shows.
    person_id: str | None
    note_date: str | None


class Done(NamedTuple):
    record: bytes  # Its line of JSON, compressed.
    remarks: tuple[str, ...]


@dataclass
class Job:
    """With no descriptor, notes are only converted.

    `prepare` adds to each CAS before the pipeline sees it, and may return a remark, which the run's summary counts.
    """

    descriptor: str | Path | None
    settings: Mapping[str, Any] = field(default_factory=dict)
    plugins: tuple[Path, ...] = ()
    replace: bool = False
    prepare: Callable[[Cas], str | None] | None = None
    out: Path | None = None
    formats: tuple[str, ...] = ()

    def __getstate__(self) -> dict[str, Any]:
        """What has been loaded stays behind."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def plan(self) -> Plan | None:
        return None if self.descriptor is None else make_plan(self.descriptor, self.settings, Registry(self.plugins))

    @cached_property
    def registry(self) -> Registry:
        """The plan's, which also has the formats of the .py files that its descriptors name."""
        return self.plan.registry if self.plan else Registry(self.plugins)

    @cached_property
    def pipeline(self) -> Pipeline | None:
        return Pipeline(self.plan) if self.plan else None

    @cached_property
    def typesystem(self) -> TypeSystem:
        return self.plan.typesystem if self.plan else default_typesystem()

    @property
    def writers(self) -> list[Format]:
        return [self.registry.format(name) for name in self.formats]

    def load_models(self) -> None:
        _ = self.pipeline, self.typesystem

    def read(self, source: Source) -> tuple[Cas, Loaded, tuple[str, ...]]:
        cas = source.load(self.typesystem)
        check_length(cas.sofa_string or "")
        if self.replace and self.plan:
            clear_provided(cas, self.plan.steps)
        remark = self.prepare(cas) if self.prepare else None
        about = metadata(cas)
        loaded = Loaded(about.noteId, _digest(cas), about.personId, about.noteDate)
        return cas, loaded, (remark,) if remark else ()

    def finish(self, cas: Cas, stem: str, remarks: tuple[str, ...]) -> Done:
        if self.pipeline:
            skipped = self.pipeline.process(cas)
            remarks += (f"kept what came with them, instead of running {', '.join(skipped)}",) if skipped else ()
            remarks += () if metadata(cas).noteDate else (_NO_DATE,)
        record = zlib.compress(as_line(to_note(cas)), level=1)
        for write in (writer.write_note for writer in self.writers if writer.write_note):
            assert self.out is not None
            try:
                write(cas, self.out, stem)
            except OSError as error:
                raise cannot_write(self.out, error.strerror) from None
        return Done(record, remarks)


def _digest(cas: Cas) -> bytes:
    """The ids are added because they may hold characters that XMI cannot."""
    about = metadata(cas)
    return hashlib.sha256(f"{about.noteId!a}{about.personId!a}{serialize(cas)}".encode()).digest()
