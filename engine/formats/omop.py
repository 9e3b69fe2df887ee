"""The NOTE_NLP table of the OMOP Common Data Model, version 5.4."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import Format, Results, RunResults
from chronocas.engine.formats.spreadsheet import as_text, write_csv
from chronocas.engine.notes import Event, Note
from chronocas.engine.statuses import OCCURRED, PLANNED, main_cui, mention_status

COLUMNS = (
    "note_nlp_id",
    "note_id",
    "section_concept_id",
    "snippet",
    "offset",
    "lexical_variant",
    "note_nlp_concept_id",
    "note_nlp_source_concept_id",
    "nlp_system",
    "nlp_date",
    "nlp_datetime",
    "term_exists",
    "term_temporal",
    "term_modifiers",
)
_TEXT_WIDTH, _TEMPORAL_WIDTH, _MODIFIERS_WIDTH = 250, 50, 2000
_CONTEXT = 60  # Characters on each side of a mention.
_NO_CONCEPT = 0


def write_note_nlp(results: Results, out: Path) -> None:
    if not isinstance(results, RunResults):
        raise ChronocasError("needs-run", "NOTE_NLP describes a run. Write it with `chronocas run` or `convert`.")
    write_csv(out / "note_nlp.csv", COLUMNS, _rows(results))


def _rows(results: RunResults) -> Iterator[tuple[object, ...]]:
    concept_ids = results.concept_ids
    run = _fitted(results.system), results.started[:10], results.started.replace("T", " ")
    mentions = ((note, event) for note in results for event in note.events or ())
    for number, (note, event) in enumerate(mentions, start=1):
        text = _fitted(_snippet(note, event)), event.begin, _fitted(note.text[event.begin : event.end])
        concepts = _concept_id(event, concept_ids), _NO_CONCEPT
        status = mention_status(event)
        exists = "Y" if status in (OCCURRED, PLANNED) else "N"  # The column is one character wide.
        temporal = (event.date or event.doc_time_rel or "")[:_TEMPORAL_WIDTH]
        yield (
            number,
            note.note_id,
            _NO_CONCEPT,
            *text,
            *concepts,
            *run,
            exists,
            as_text(temporal),
            _modifiers(event, status),
        )


def _snippet(note: Note, event: Event) -> str:
    return " ".join(note.text[max(0, event.begin - _CONTEXT) : event.end + _CONTEXT].split())


def _fitted(text: str) -> str:
    """Guarded before it is cut, so that the apostrophe counts towards the width."""
    return as_text(text)[:_TEXT_WIDTH]


def _concept_id(event: Event, concept_ids: Mapping[str, int]) -> int:
    return concept_ids.get(main_cui(event) or "", _NO_CONCEPT)


def _modifiers(event: Event, status: str) -> str:
    names = ("category", "polarity", "modality", "experiencer", "doc_time_rel", "date", "earliest", "latest")
    values = {"status": status, **{name: getattr(event, name) for name in names}, "cui": main_cui(event)}
    return ";".join(f"{name}={value}" for name, value in values.items() if value)[:_MODIFIERS_WIDTH]


OMOP = Format("omop", "OMOP CDM 5.4 NOTE_NLP.", write_corpus=write_note_nlp)
