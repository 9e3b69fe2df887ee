"""Getting a pipeline's answers for gold notes, without showing it the gold."""

from collections.abc import Collection, Iterable, Iterator

from cassis import Cas

from chronocas.engine.conversion import to_note
from chronocas.engine.formats.base import Source
from chronocas.engine.formats.loading import load_named
from chronocas.engine.notes import Note
from chronocas.engine.pipeline import Pipeline
from chronocas.typesystem import names
from chronocas.typesystem.access import clear_layer

GIVABLE = {
    "events": {names.EVENT},
    "times": {names.TIMEX},
    "trees": {names.TOKEN, names.SENTENCE, names.POS, names.PHRASE},
}


def answers(pipeline: Pipeline, gold: Iterable[Source], given: Collection[str] = ()) -> Iterator[tuple[Note, Note]]:
    """Each note as the pipeline annotates it, and its gold."""
    for source in gold:
        cas = load_named(source, pipeline.plan.typesystem)
        expected = to_note(cas)
        hide_gold(cas, given)
        pipeline.process(cas)
        yield to_note(cas), expected


def hide_gold(cas: Cas, given: Collection[str]) -> None:
    """Leave only the text, the metadata and the layers that are given. Dates are never given."""
    kept = {names.METADATA}.union(*(GIVABLE[name] for name in given))
    present = {structure.type.name for structure in cas.select_all_fs()} | {names.EVENT, names.TIMEX, names.LINK}
    for name in sorted(present):
        if not any(cas.typesystem.subsumes(keep, name) or cas.typesystem.subsumes(name, keep) for keep in kept):
            clear_layer(cas, name)
    for event in cas.select(names.EVENT):
        event.date = event.earliest = event.latest = event.dateBasis = event.dateConfidence = None
