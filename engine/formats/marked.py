"""Marked notes: text with its labels written inline, as in "No [fever|Po neg] {today|D 2021-03-16}"."""

import re
from collections.abc import Iterator
from pathlib import Path

from chronocas.engine.dates import read_date
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import Format, NoteSource
from chronocas.engine.formats.decoding import read_lines
from chronocas.engine.formats.labels import Labels
from chronocas.engine.notes import Note

MARK = re.compile(
    r"\[(?P<event>[^][{}|]+)\|(?P<event_label>[^][{}|]*)\]|\{(?P<time>[^][{}|]+)\|(?P<time_label>[^][{}|]*)\}"
)
_NOTE = re.compile(r"^#note (?P<id>\S+)(?P<fields>.*)\n(?P<body>(?:(?!#note ).*\n?)*)", re.MULTILINE)
_FIELDS = {
    "person": "person_id",
    "date": "note_date",
    "admitted": "admission_date",
    "discharged": "discharge_date",
    "born": "birth_date",
}


def read_marked(path: Path, encoding: str | None = None) -> Iterator[Note]:
    for match in _NOTE.finditer("".join(read_lines(path, encoding)).replace("\r\n", "\n")):
        try:
            yield _parse_note(match["id"], match["fields"], match["body"].rstrip() + "\n")
        except ValueError as error:
            raise ChronocasError("bad-label", f'{path}, note "{match["id"]}": {error}.') from None


def _parse_note(note_id: str, fields: str, body: str) -> Note:
    labels = Labels()
    text = ""
    done = 0
    for mark in MARK.finditer(body):
        text += body[done : mark.start()]
        begin = len(text)
        text += mark["event"] or mark["time"]
        done = mark.end()
        if mark["event"]:
            labels.add_event(begin, len(text), mark["event_label"])
        else:
            labels.add_time(begin, len(text), mark["time_label"])
    text += body[done:]
    if stray := re.search(r"[{}]|\|[^\n|]*\]", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise ValueError(f"line {line} of its text has a mark that is unfinished, unlabelled or inside another")
    note = Note(note_id, text)
    for name, _, value in (pair.partition("=") for pair in fields.split()):
        if name not in _FIELDS:
            raise ValueError(f'"{name}" is not one of {", ".join(_FIELDS)}')
        setattr(note, _FIELDS[name], value if name == "person" else read_date(value, _FIELDS[name]))
    return labels.apply_to(note)


MARKED = Format(
    "marked",
    "Text with inline labels.",
    suffixes=(".marked",),
    read=lambda path, options: map(NoteSource, read_marked(path, options.encoding)),
)
