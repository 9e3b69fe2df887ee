"""The default pipeline's models for events, statuses and links."""

from collections.abc import Collection, Iterable
from pathlib import Path

from chronocas.engine.formats.base import NoteSource
from chronocas.engine.notes import Note
from chronocas.engine.plan import make_plan
from chronocas.engine.training.train import Provenance, train_models
from chronocas.resources.recipes import corpus, maccrobat

LICENCE = "CC BY 4.0"
EVENT_TASKS = ("events", "category")
STATUS_TASKS = ("polarity", "modality", "experiencer", "doc-time-rel", "encounter")
LINK_TASKS = ("containers", "leading-dates", "event-links")


def build_events(data: Path) -> None:
    notes = corpus.labelled_notes(data) + maccrobat.widened_notes(data)
    _train(notes, [corpus.CREDIT, maccrobat.CREDIT], EVENT_TASKS, "chronocas.descriptors.Events")


def build_statuses(data: Path) -> None:
    """MACCROBAT is left out: it has no note dates, and marks few statuses."""
    _train(corpus.labelled_notes(data), [corpus.CREDIT], STATUS_TASKS, "clinical")


def build_links(data: Path) -> None:
    _train(corpus.labelled_notes(data), [corpus.CREDIT], LINK_TASKS, "clinical")


def _train(notes: Iterable[Note], credits: list[str], tasks: Collection[str], descriptor: str) -> None:
    train_models(make_plan(descriptor), map(NoteSource, notes), Provenance(credits, LICENCE), tasks)
