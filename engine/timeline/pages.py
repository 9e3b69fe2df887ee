"""One patient's page: a timeline and the notes behind it, in a single HTML document."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from chronocas.engine.errors import ChronocasError
from chronocas.engine.files import atomic
from chronocas.engine.notes import Note
from chronocas.engine.statuses import mention_status
from chronocas.engine.timeline.entries import Entry, as_entry, by_patient, patient_events
from chronocas.engine.timeline.mentions import STATUSES, Mention
from chronocas.engine.timeline.sentences import Sentences

_SCRIPTS = ("common.js", "chart.js", "list.js", "reader.js", "page.js")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SHOWN_FIELDS = ("date", "earliest", "latest", "text", "category", "status", "cui", "date_basis", "date_confidence")


class Page:
    """The page of one patient, whose notes are in date order. A notebook shows it in a frame."""

    def __init__(self, notes: Sequence[Note], index: str | None = None) -> None:
        """`index` is the address of a list of patients to link back to."""
        self._notes, self._index = notes, index
        self._events = patient_events(notes)
        self.entries = [as_entry(group) for group in self._events]
        self.title = f"Patient {notes[0].person_id}" if notes[0].person_id else f"Note {notes[0].note_id}"

    @property
    def html(self) -> str:
        # With no "<" in it, no note can end the element that holds the data.
        data = json.dumps(self._data(), separators=(",", ":")).replace("<", "\\u003c")
        back = f'<a href="{escape(self._index)}">All patients</a>' if self._index else ""
        body = Template(asset("page.html")).substitute(title=escape(self.title), back=back, data=data, script=_script())
        return opening(self.title) + _SURROGATE.sub("\ufffd", body)

    def save(self, path: str | Path) -> None:
        with atomic(Path(path)) as scratch:
            scratch.write_bytes(self.html.encode(errors="replace"))

    def _repr_html_(self) -> str:
        frame = 'sandbox="allow-scripts" style="width: 100%; height: 800px; border: 0"'
        return f'<iframe title="Timeline" {frame} srcdoc="{escape(self.html)}"></iframe>'

    def _data(self) -> dict[str, Any]:
        sentences = [Sentences(note.text) for note in self._notes]
        return {
            "notes": [_note_data(note) for note in self._notes],
            "entries": [
                _entry_data(entry, group, sentences) for entry, group in zip(self.entries, self._events, strict=True)
            ],
        }


def page(notes: Note | Iterable[Note]) -> Page:
    """The page of the one patient whose annotated notes these are."""
    patients = by_patient(notes)
    if len(patients) != 1:
        problem = f"A page shows one patient, and these notes are of {len(patients)}."
        raise ChronocasError("not-one-patient", f"{problem} Give notes that all have the same person_id.")
    return Page(patients[0])


def _note_data(note: Note) -> dict[str, Any]:
    left_out = [(e.begin, e.end, status) for e in note.events or () if (status := mention_status(e)) not in STATUSES]
    # A browser would join two halves of a surrogate pair into one code point, and shift the offsets after them.
    text = _SURROGATE.sub("\ufffd", note.text)
    return {"id": note.note_id, "date": note.note_date, "text": text, "leftOut": left_out}


def _entry_data(entry: Entry, group: list[Mention], sentences: list[Sentences]) -> dict[str, Any]:
    sources = [
        {
            "note": mention.note_number,
            "span": (mention.event.begin, mention.event.end),
            "sentence": sentences[mention.note_number].around(mention.event.begin, mention.event.end),
            "time": mention.time and (mention.time.begin, mention.time.end),
            "status": mention.status,
            "copiedFrom": mention.original and mention.original.note_number,
        }
        for mention in group
    ]
    return {name: value for name in _SHOWN_FIELDS if (value := getattr(entry, name)) is not None} | {"sources": sources}


def opening(title: str) -> str:
    """A document's head. Its policy lets the browser run our own script and style, and fetch nothing."""
    return Template(asset("head.html")).substitute(
        title=_SURROGATE.sub("\ufffd", escape(title)), policy=_policy(), style=asset("page.css")
    )


@cache
def asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text(encoding="utf-8")


@cache
def _script() -> str:
    return '"use strict";\n' + "\n".join(map(asset, _SCRIPTS))


@cache
def _policy() -> str:
    script, style = (b64encode(sha256(code.encode()).digest()).decode() for code in (_script(), asset("page.css")))
    return f"default-src 'none'; script-src 'sha256-{script}'; style-src 'sha256-{style}'"
