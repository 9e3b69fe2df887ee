"""Dividing gold notes for cross-validation, and knowing a search's inputs again."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from cassis import Cas

from chronocas.engine.conversion import to_note
from chronocas.engine.errors import ChronocasError
from chronocas.engine.features import Feature
from chronocas.engine.plan import Step
from chronocas.typesystem.access import metadata


def make_folds(notes: Iterable[Cas], count: int, sample: int | None = None) -> list[list[Cas]]:
    """A patient's notes stay together, because they copy from each other. The order of the input does not matter."""
    patients = defaultdict(list)
    for cas in sorted(notes, key=lambda cas: (metadata(cas).noteId or "", cas.sofa_string)):
        about = metadata(cas)
        patients[f"person {about.personId}" if about.personId else f"note {cas.sofa_string}"].append(cas)
    if len(patients) < count:
        problem = f"{count} folds need labelled notes of {count} patients, and there are {len(patients)}"
        raise ChronocasError("too-few-notes", f"{problem}. Add notes, or give fewer --folds.")
    folds: list[list[Cas]] = [[] for _ in range(count)]
    for patient in sorted(patients, key=_digest):
        if sample and all(folds) and sum(map(len, folds)) >= sample:
            break
        min(folds, key=len).extend(patients[patient])
    return folds


def fingerprint(folds: Sequence[Sequence[Cas]], steps: Sequence[Step]) -> str:
    """Changes when a note, a label, a setting or a resource of these steps does."""
    notes = [[_digest(repr(to_note(cas))) for cas in fold] for fold in folds]
    settings = [(step.annotator.__name__, step.config and vars(step.config)) for step in steps]
    return _digest(json.dumps([notes, settings], default=_identity))


def _identity(value: Any) -> str:
    if isinstance(value, Feature):
        return value.name
    if isinstance(value, Path) and value.is_file():
        with value.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    return str(value)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
