"""The model-labelled corpus in resources/corpus."""

import gzip
import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from chronocas.engine.formats.labels import Labels
from chronocas.engine.formats.marked import read_marked
from chronocas.engine.notes import Event, Note

CORPUS = Path(__file__).resolve().parents[1] / "corpus"
CREDIT = "chronocas corpus: invented notes and ACI-Bench (Yim et al. 2023, CC BY 4.0), all model-labelled"
TAUGHT = CORPUS / "taught-events.json.gz"
TAUGHT_CREDIT = "MTSamples, and CC BY case reports from E3C's unlabelled layer, model-labelled by a fine-tuned BERT"


def labelled_notes(data: Path | None, split: str = "train") -> list[Note]:
    """The invented notes, and the stand-off labels joined to ACI-Bench's text when `data` is given."""
    notes = [note for path in sorted((CORPUS / split).glob("*.marked")) for note in read_marked(path)]
    if data:
        with (data / "aci-bench-notes" / "notes.jsonl").open(encoding="utf-8") as lines:
            texts = {record["id"]: record["note"] for record in map(json.loads, lines)}
        notes += [note for path in sorted((CORPUS / split).glob("*.standoff")) for note in _read_standoff(path, texts)]
    return notes


def is_short(note: Note) -> bool:
    """Whether it is one of the notes of a few lines, which teach statuses and dates in fragments."""
    return note.note_id.startswith(("status-", "dated-"))


def taught_notes(texts: Iterable[str]) -> Iterator[Note]:
    """Those of the texts that teacher.py has labelled, with their events."""
    labels = json.loads(gzip.decompress(TAUGHT.read_bytes()))
    for text in texts:
        if events := labels.get(digest(text)):
            yield Note(digest(text), text, events=[Event(f"e{number}", *event) for number, event in enumerate(events)])


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _read_standoff(path: Path, texts: dict[str, str]) -> Iterator[Note]:
    """After each "#note ID" line come lines of "event BEGIN END LABEL" and "time BEGIN END LABEL"."""
    for block in path.read_text(encoding="utf-8").split("#note ")[1:]:
        note_id, *lines = block.splitlines()
        labels = Labels()
        for kind, begin, end, label in (line.split(maxsplit=3) for line in lines):
            (labels.add_event if kind == "event" else labels.add_time)(int(begin), int(end), label)
        yield labels.apply_to(Note(note_id, texts[note_id]))
