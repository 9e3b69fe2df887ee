"""The default pipeline's models for events, statuses and links."""

from collections.abc import Collection, Iterable
from pathlib import Path

from chronocas.engine.formats.base import NoteSource
from chronocas.engine.notes import Note
from chronocas.engine.plan import make_plan
from chronocas.engine.training.train import Provenance, train_models
from chronocas.resources.recipes import corpus, maccrobat, texts, variations

LICENCE = "CC BY 4.0"
EVENT_TASKS = ("events", "category")
EVENT_CREDITS = [corpus.CREDIT, maccrobat.CREDIT, corpus.TAUGHT_CREDIT]
STATUS_TASKS = ("polarity", "modality", "experiencer", "doc-time-rel", "encounter")
LINK_TASKS = ("containers", "leading-dates", "event-links")


def build_events(data: Path) -> None:
    _train(event_notes(data), EVENT_CREDITS, EVENT_TASKS, "chronocas.descriptors.Events")


def event_notes(data: Path) -> list[Note]:
    ours = corpus.labelled_notes(data)
    short = [note for note in ours if corpus.is_short(note)]
    varied = [*variations.in_capitals(ours[::8]), *variations.with_other_terms(short * 3)]
    taught = corpus.taught_notes(texts.case_reports(data) + texts.mtsamples(data))
    return [*ours, *varied, *maccrobat.widened_notes(data), *taught]


def build_statuses(data: Path) -> None:
    """MACCROBAT is left out: it has no note dates, and marks few statuses."""
    _train(corpus.labelled_notes(data), [corpus.CREDIT], STATUS_TASKS, "clinical")


def build_links(data: Path) -> None:
    _train(corpus.labelled_notes(data), [corpus.CREDIT], LINK_TASKS, "clinical")


def _train(notes: Iterable[Note], credits: list[str], tasks: Collection[str], descriptor: str) -> None:
    train_models(make_plan(descriptor), map(NoteSource, notes), Provenance(credits, LICENCE), tasks)
