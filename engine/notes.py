"""A note and its findings as plain data: what readers give, writers take, and workers exchange."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Concept:
    begin: int
    end: int
    cui: str | None = None
    tui: str | None = None
    name: str | None = None


@dataclass(slots=True)
class Event:
    id: str
    begin: int
    end: int
    text: str = field(default="", kw_only=True, compare=False)
    category: str | None = None
    polarity: str | None = None
    modality: str | None = None
    experiencer: str | None = None
    doc_time_rel: str | None = None
    encounter: str | None = None
    contextual_modality: str | None = None
    thyme_type: str | None = None
    concepts: list[Concept] = field(default_factory=list)
    date: str | None = None
    earliest: str | None = None
    latest: str | None = None
    date_basis: str | None = None
    date_confidence: float | None = None
    encounter_confidence: float | None = None


@dataclass(slots=True)
class Time:
    id: str
    begin: int
    end: int
    text: str = field(default="", kw_only=True, compare=False)
    kind: str | None = None
    mod: str | None = None
    value: str | None = None


@dataclass(slots=True)
class Link:
    """Reads left to right: a time CONTAINS an event, an event BEGINS-ON a time."""

    source: str
    relation: str
    target: str
    confidence: float | None = None


@dataclass(slots=True)
class Section:
    begin: int
    end: int
    label: str | None = None


@dataclass(slots=True)
class Note:
    """A layer that is None has not been looked for. An empty one has, and nothing was found."""

    note_id: str
    text: str
    person_id: str | None = None
    note_date: str | None = None
    admission_date: str | None = None
    discharge_date: str | None = None
    birth_date: str | None = None
    sections: list[Section] | None = None
    events: list[Event] | None = None
    times: list[Time] | None = None
    links: list[Link] | None = None


def certainty(confidence: float | None) -> float:
    """What came with the input has no confidence, and is taken as certain."""
    return 1.0 if confidence is None else float(confidence)
