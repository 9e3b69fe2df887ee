"""The short labels of marked notes, such as "Pb neg @1". docs/labelling.md defines them."""

import re
from dataclasses import dataclass, field
from datetime import date

from chronocas.engine.notes import Event, Link, Note, Time

CATEGORIES = {
    "P": "PROBLEM",
    "T": "TEST",
    "R": "TREATMENT",
    "D": "CLINICAL_DEPT",
    "E": "EVIDENTIAL",
    "O": "OCCURRENCE",
}
DOC_TIME_RELATIONS = {"b": "BEFORE", "o": "OVERLAP", "c": "BEFORE/OVERLAP", "a": "AFTER"}
FLAGS = {
    "neg": ("polarity", "NEG"),
    "poss": ("modality", "POSSIBLE"),
    "cond": ("modality", "CONDITIONAL"),
    "plan": ("modality", "PROPOSED"),
    "other": ("experiencer", "OTHER"),
    "@visit": ("encounter", "VISIT"),
    "@adm": ("encounter", "ADMISSION"),
    "@dis": ("encounter", "DISCHARGE"),
}
# Each sign's relation, and whether the labelled event is the link's source.
LINK_SIGNS = {
    "@": ("CONTAINS", False),
    "^": ("BEGINS-ON", True),
    "$": ("ENDS-ON", True),
    "<": ("BEFORE", True),
    ">": ("BEFORE", False),
    "~": ("OVERLAP", True),
}
KINDS = {"D": "DATE", "T": "TIME", "U": "DURATION", "F": "FREQUENCY", "Q": "QUANTIFIER", "X": "PREPOSTEXP"}

_DAY = r"\d{4}(?:-\d\d(?:-\d\d)?)?"
_PERIOD = r"P(?:[\d.]+[YMWD]|T[\d.]+[HMS])"
_VALUES = {
    "DATE": _DAY,
    "TIME": rf"{_DAY}(?:T\d\d:\d\d)?",
    "DURATION": _PERIOD,
    "FREQUENCY": rf"R\d*(?:{_PERIOD})?",
    "QUANTIFIER": r"R\d+",
    "PREPOSTEXP": r"\?",
}
_TIME_LABEL = re.compile(r"(?:(\d+) )?([DTUFQX]) (\S+)(?: (APPROX|MORE|LESS|START|MIDDLE|END))?")


@dataclass
class Labels:
    """Collects one note's labelled spans. A faulty label raises ValueError."""

    events: list[Event] = field(default_factory=list)
    times: list[Time] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)

    def add_event(self, begin: int, end: int, label: str) -> None:
        code, *parts = label.split() or [""]
        if len(code) != 2 or code[0] not in CATEGORIES or code[1] not in DOC_TIME_RELATIONS:
            raise ValueError(f'"{code}" is not one of PTRDEO followed by one of boca')
        name = next((part[1:] for part in parts if part.startswith("#")), f"e_{len(self.events) + 1}")
        event = Event(name, begin, end, CATEGORIES[code[0]], "POS", "FACTUAL", "PATIENT", encounter="NONE")
        event.doc_time_rel = DOC_TIME_RELATIONS[code[1]]
        for part in parts:
            if part in FLAGS:
                setattr(event, *FLAGS[part])
            elif re.fullmatch(r"[@^$<>~]e?\d+", part):
                relation, is_source = LINK_SIGNS[part[0]]
                other = part[1:] if part[1] == "e" else f"t{part[1:]}"
                self.links.append(Link(name, relation, other) if is_source else Link(other, relation, name))
            elif re.fullmatch(f"={_DAY}", part):
                event.date = _real_date(part[1:])
            elif not re.fullmatch(r"#e\d+", part):
                raise ValueError(f'"{part}" is not a flag, a link, a date or a name')
        self.events.append(event)

    def add_time(self, begin: int, end: int, label: str) -> None:
        match = _TIME_LABEL.fullmatch(label)
        if not match:
            raise ValueError("a time's label is [NUMBER] KIND VALUE [MOD]")
        number, kind, value, mod = match[1], KINDS[match[2]], match[3], match[4]
        if value != "?" and not re.fullmatch(_VALUES[kind], value):
            raise ValueError(f'"{value}" is not a value of a {kind}')
        if value[0].isdigit():
            _real_date(value[:10])
        name = f"t{number}" if number else f"t_{len(self.times) + 1}"
        self.times.append(Time(name, begin, end, kind, mod or "NA", None if value == "?" else value))

    def apply_to(self, note: Note) -> Note:
        names = [event.id for event in self.events] + [time.id for time in self.times]
        if repeated := sorted({name for name in names if names.count(name) > 1}):
            raise ValueError(f"{', '.join(repeated)} is defined twice")
        if unknown := sorted({end for link in self.links for end in (link.source, link.target)} - set(names)):
            raise ValueError(f"{', '.join(unknown)} is linked to but never defined")
        note.events, note.times, note.links = self.events, self.times, self.links
        return note


def _real_date(value: str) -> str:
    date.fromisoformat(f"{value}-01-01"[:10])
    return value
