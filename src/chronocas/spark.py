"""Annotating a Spark DataFrame of notes. It needs the `spark` extra, on the driver and on every executor."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from pyspark import SparkFiles, StorageLevel
from pyspark.sql import DataFrame, functions

from chronocas.engine.dates import order_shown_by
from chronocas.engine.descriptor.paths import built_in_descriptors
from chronocas.engine.errors import ChronocasError
from chronocas.engine.files import atomic
from chronocas.engine.formats.mentions import EVENT_COLUMNS, event_rows
from chronocas.engine.formats.rows import METADATA_COLUMNS, Columns, Row, RowSource, typed_cells
from chronocas.engine.notes import Note
from chronocas.engine.records import DATE_FIELDS
from chronocas.engine.runner.identity import differences, pipeline_identity
from chronocas.engine.runner.job import Done, Job
from chronocas.engine.runner.pool import TIME_LIMIT, Pool
from chronocas.engine.runner.results import stored_note
from chronocas.engine.timeline.entries import patient_timeline
from chronocas.engine.timeline.table import COLUMNS as TIMELINE_COLUMNS
from chronocas.engine.timeline.table import timeline_row

_SQL_TYPES = {str: "string", int: "long", float: "double"}
_OUTCOMES = "note_id string, person_id string, note_date string, record binary, code string, reason string"


@dataclass(frozen=True)
class Annotated:
    """The columns are those of events.csv, timeline.csv and errors.csv."""

    events: DataFrame
    timelines: DataFrame
    failures: DataFrame
    _outcomes: DataFrame

    def unpersist(self) -> None:
        """Free the stored results, from which all three are read so that each note is annotated once."""
        self._outcomes.unpersist()


def annotate(
    notes: DataFrame,
    descriptor: str | Path = "clinical",
    settings: Mapping[str, Any] | None = None,
    plugins: Iterable[str | Path] = (),
    *,
    day_first: bool | None = None,
    time_limit: float = TIME_LIMIT,
) -> Annotated:
    """Annotate a table with note_id, note_text, and any of person_id and the dates.

    Plugin files are sent to the executors. A descriptor or model of your own must be at the same path on each.
    """
    shipped = _Shipped.of(Job(descriptor, settings or {}, tuple(map(Path, plugins))))
    table = _input_columns(notes)
    order = _date_order(table) if day_first is None else day_first
    session = notes.sparkSession
    done = table.rdd.mapPartitionsWithIndex(lambda part, rows: _outcomes(shipped, part, rows, order, time_limit))
    outcomes = session.createDataFrame(done, _OUTCOMES).persist(StorageLevel.MEMORY_AND_DISK)
    records = outcomes.where("record IS NOT NULL")

    events = records.select("record").rdd.flatMap(lambda row: event_rows(_note(row)))
    patient = functions.coalesce("person_id", "note_id")
    # The journal's order, which the timeline depends on.
    by_patient = (
        records.withColumn("position", functions.monotonically_increasing_id())
        .repartition(patient)
        .sortWithinPartitions(
            patient, records.person_id.isNull(), functions.asc_nulls_last("note_date"), "note_id", "position"
        )
    )
    timelines = by_patient.select("record").rdd.mapPartitions(_timeline_rows)
    return Annotated(
        session.createDataFrame(events, _schema(EVENT_COLUMNS)),
        session.createDataFrame(timelines, _schema(dict.fromkeys(TIMELINE_COLUMNS, str))),
        outcomes.where("record IS NULL").select("note_id", "code", "reason"),
        outcomes,
    )


@dataclass(frozen=True)
class _Shipped:
    """A job as it travels to the executors."""

    descriptor: str
    settings: dict[str, Any]
    plugins: tuple[tuple[str, bytes], ...]
    identity: dict[str, Any]

    @classmethod
    def of(cls, job: Job) -> "_Shipped":
        job.load_models()  # A wrong descriptor is reported here, and not by every task.
        assert job.plan is not None
        # An executor has another working folder, so paths are made absolute.
        paths = {f"{s.key}/{name}": path for s in job.plan.steps for name, path in s.delegate.resources.items()}
        name = str(job.descriptor)
        return cls(
            name if name in built_in_descriptors() or not Path(name).exists() else str(Path(name).resolve()),
            {name: paths.get(name, value) for name, value in job.settings.items()},
            tuple((path.name, path.read_bytes()) for path in job.plugins),
            pipeline_identity(job),
        )

    def __hash__(self) -> int:
        return hash(self.descriptor)


@lru_cache(maxsize=1)
def _job_on_executor(shipped: _Shipped) -> Job:
    """Spark reuses its Python processes, so each loads the pipeline once."""
    plugins = []
    for name, content in shipped.plugins:
        plugins.append(path := Path(SparkFiles.getRootDirectory(), hashlib.sha256(content).hexdigest(), name))
        with atomic(path) as scratch:
            scratch.write_bytes(content)
    job = Job(shipped.descriptor, shipped.settings, tuple(plugins))
    job.load_models()
    if changed := differences(shipped.identity, pipeline_identity(job)):
        problem = f"An executor's pipeline differs from the driver's in {', '.join(changed)}."
        raise ChronocasError("other-pipeline", f"{problem} Install the same release and models on each.")
    return job


def _input_columns(notes: DataFrame) -> DataFrame:
    found = Columns(("note_id", "note_text"), METADATA_COLUMNS).match(notes.columns, "The DataFrame")
    columns = {ours: notes[f"`{name}`"] for ours, name in found.items()}
    # Spark takes the day in the session's time zone. Python would take it in each executor's.
    days = {ours for ours, name in found.items() if dict(notes.dtypes)[name].startswith("timestamp")}
    return notes.select([(each.cast("date") if ours in days else each).alias(ours) for ours, each in columns.items()])


def _date_order(table: DataFrame) -> bool | None:
    written = [name for name, kind in table.dtypes if name in DATE_FIELDS and kind == "string"]
    if not written:
        return None
    dates = table.select(functions.explode(functions.array(*written)).alias("written"))
    return order_shown_by(row[0] for row in dates.where("written NOT RLIKE '^[0-9]{4}'").distinct().toLocalIterator())


def _outcomes(
    shipped: _Shipped, partition: int, rows: Iterable[Any], day_first: bool | None, time_limit: float
) -> Iterator[tuple[Any, ...]]:
    """The notes are done in a child process, or one that hangs or crashes would fail the whole job."""
    sources = (
        RowSource(Row(f"partition {partition} row {number}", typed_cells(row.asDict())), day_first)
        for number, row in enumerate(rows, start=1)
    )
    with Pool(_job_on_executor(shipped), 1, time_limit) as pool:
        for task in pool.run(sources, claim=lambda task: task.name):
            if isinstance(task.outcome, Done) and (note := task.loaded):
                yield note.note_id, note.person_id, note.note_date, task.outcome.record, None, None
            elif isinstance(task.outcome, ChronocasError):
                yield task.name, None, None, None, task.outcome.code, task.outcome.message


def _note(row: Any) -> Note:
    return stored_note(zlib.decompress(row.record))


def _timeline_rows(rows: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
    """A note with no person_id is a patient of its own."""
    for _, notes in groupby(map(_note, rows), key=lambda note: note.person_id or object()):
        yield from map(timeline_row, patient_timeline(list(notes)))


def _schema(columns: Mapping[str, type]) -> str:
    return ", ".join(f"`{name}` {_SQL_TYPES[kind]}" for name, kind in columns.items())
