"""The time tagger, and the classifiers of a time's kind and modifier."""

from pathlib import Path

from chronocas.engine.formats.base import NoteSource
from chronocas.engine.plan import make_plan
from chronocas.engine.training.train import Provenance, train_models
from chronocas.resources.recipes.corpus import CREDIT, labelled_notes


def build(data: Path) -> None:
    sources = map(NoteSource, labelled_notes(data))
    train_models(make_plan("chronocas.descriptors.TimesAlone"), sources, Provenance([CREDIT], "CC BY 4.0"))
