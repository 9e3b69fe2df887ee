"""What the normalizer found out about a note, for the annotators that come after it."""

from dataclasses import dataclass

from chronocas.annotators.times.resolver import Resolution
from chronocas.engine.document import Document
from chronocas.typesystem.access import Annotation
from chronocas.typesystem.names import TIMEX


@dataclass(frozen=True)
class NoteAnchors:
    """Days as YYYY-MM-DD, or None when neither the metadata nor the text gives them."""

    note: str | None
    visit: str | None  # The visit, operation or study that the note records.
    admission: str | None  # Of the stay that the note belongs to, and not of one that it only recalls.
    discharge: str | None
    birth: str | None


def note_anchors(document: Document) -> NoteAnchors:
    def find() -> NoteAnchors:
        landmarks = Resolution.of(document).landmarks
        stay = landmarks.admission() if landmarks.is_of_stay() else None
        end = landmarks.discharge() if landmarks.is_summary else None
        days = landmarks.note(), landmarks.visit(), stay, end, landmarks.birth()
        return NoteAnchors(*(str(day) if day else None for day in days))

    return document.cached(note_anchors, {TIMEX, f"{TIMEX}:value"}, find)


def basis(document: Document, timex: Annotation) -> str | None:
    """Which anchor gave a time its value, such as "counted from the admission". None when it needed none."""
    mention = Resolution.of(document).by_annotation.get(id(timex))
    return mention.basis if mention and mention.moment else None
