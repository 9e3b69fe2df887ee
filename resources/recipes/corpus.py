"""The model-labelled corpus in resources/corpus."""

import json
from collections.abc import Iterator
from pathlib import Path

from chronocas.engine.formats.labels import Labels
from chronocas.engine.formats.marked import read_marked
from chronocas.engine.notes import Note

CORPUS = Path(__file__).resolve().parents[1] / "corpus"
CREDIT = "chronocas corpus: invented notes and ACI-Bench (Yim et al. 2023, CC BY 4.0), all model-labelled"


def labelled_notes(data: Path | None, split: str = "train") -> list[Note]:
    """The invented notes, and the stand-off labels joined to ACI-Bench's text when `data` is given."""
    notes = [note for path in sorted((CORPUS / split).glob("*.marked")) for note in read_marked(path)]
    if data:
        with (data / "aci-bench-notes" / "notes.jsonl").open(encoding="utf-8") as lines:
            texts = {record["id"]: record["note"] for record in map(json.loads, lines)}
        notes += [note for path in sorted((CORPUS / split).glob("*.standoff")) for note in _read_standoff(path, texts)]
    return notes


def _read_standoff(path: Path, texts: dict[str, str]) -> Iterator[Note]:
    """After each "#note ID" line come lines of "event BEGIN END LABEL" and "time BEGIN END LABEL"."""
    for block in path.read_text(encoding="utf-8").split("#note ")[1:]:
        note_id, *lines = block.splitlines()
        labels = Labels()
        for kind, begin, end, label in (line.split(maxsplit=3) for line in lines):
            (labels.add_event if kind == "event" else labels.add_time)(int(begin), int(end), label)
        yield labels.apply_to(Note(note_id, texts[note_id]))
