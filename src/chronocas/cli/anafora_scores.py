"""`chronocas evaluate --anafora`."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from chronocas.engine.conversion import to_note
from chronocas.engine.errors import ChronocasError
from chronocas.engine.evaluation.anafora import anafora_scores
from chronocas.engine.evaluation.scores import Score
from chronocas.engine.formats.anafora.files import AnaforaSource
from chronocas.engine.formats.anafora.items import Item, read_items
from chronocas.engine.formats.anafora.notes import note_items
from chronocas.engine.formats.base import Source
from chronocas.engine.formats.loading import load_named
from chronocas.typesystem.access import default_typesystem


def documents(sources: Iterable[Source]) -> Iterator[tuple[str, list[Item]]]:
    """An Anafora file is scored as it is, with all that a Note cannot hold. Other notes are scored as we write them."""
    for source in sources:
        if isinstance(source, AnaforaSource):
            yield source.name, read_items(source.path)
        else:
            note = to_note(load_named(source, default_typesystem()))
            yield note.note_id, note_items(note, note.note_id)


def report(found: Mapping[str, list[Item]], gold: Iterable[Source], closure: bool, as_json: bool) -> str:
    totals: dict[str, Score] = defaultdict(Score)
    for name, expected in documents(gold):
        if name not in found:
            raise ChronocasError("no-result", f'There is no result for "{name}". Run that note too.')
        for view, score in anafora_scores(found[name], expected, closure).items():
            totals[view] += score
    if not totals:
        raise ChronocasError("no-gold", "No note has links to score with closure.")
    rows = {view: _figures(totals[view]) for view in sorted(totals)}
    if as_json:
        return json.dumps(rows, indent=2)
    lines = [
        "{:44}{gold:8}{found:8}{precision:10.3f}{recall:8.3f}{f1:7.3f}".format(v, **row) for v, row in rows.items()
    ]
    return "\n".join([f"{'':44}{'gold':>8}{'found':>8}{'precision':>10}{'recall':>8}{'F1':>7}", *lines])


def _figures(score: Score) -> dict[str, float]:
    """For anaforatools, finding nothing is perfectly precise, and so is the recall of nothing."""
    precision, recall = score.precision if score.found else 1.0, score.recall if score.gold else 1.0
    f1 = Score(precision, 1, recall, 1).f1
    return {"gold": score.gold, "found": score.found, "precision": precision, "recall": recall, "f1": f1}
