"""The links of the `thyme` pipeline, scored as published work on E3C scores them: python benchmarks/thyme.py E3C_DIR"""

import sys
from collections.abc import Iterator
from pathlib import Path

import chronocas
from chronocas.annotators.links.kernel import sentence_pairs
from chronocas.annotators.links.labels import gold_labels
from chronocas.engine.conversion import to_cas
from chronocas.engine.document import Document
from chronocas.engine.evaluation.scores import Score
from chronocas.engine.formats.e3c import read_e3c
from chronocas.engine.notes import Event, Note, Time


def event_links(note: Note) -> Iterator[object]:
    """Links between events, merged into BEFORE and an OVERLAP that has no direction."""
    spans = {event.id: (event.begin, event.end) for event in note.events or ()}
    for link in note.links or ():
        if link.source in spans and link.target in spans:
            ends = spans[link.source], spans[link.target]
            if link.relation in ("BEFORE", "ENDS-ON"):
                yield ends
            else:
                yield ends[::-1] if link.relation in ("AFTER", "BEGINS-ON") else frozenset(ends)


def containers(engine: chronocas.Engine, note: Note) -> set[tuple[int, int]]:
    """Where a time contains an event of its sentence. A note that has links keeps them."""
    cas = engine.process(to_cas(note, engine.typesystem))
    pairs = list(sentence_pairs(Document(cas)))
    labelled = zip(pairs, gold_labels(cas, pairs), strict=True)
    return {(p.source.annotation.begin, p.target.annotation.begin) for p, label in labelled if label == "CONTAINS"}


def main(folder: Path) -> None:
    engine = chronocas.load("thyme")
    between_events = contains = Score()
    for gold in map(read_e3c, sorted(folder.glob("*.xml"))):
        note = Note(gold.note_id, gold.text, note_date=gold.note_date)
        between_events += Score.of_sets(set(event_links(engine.annotate(note))), set(event_links(gold)))
        note.events = [Event(event.id, event.begin, event.end) for event in gold.events or ()]
        note.times = [Time(time.id, time.begin, time.end) for time in gold.times or ()]
        contains += Score.of_sets(containers(engine, note), containers(engine, gold))
    for name, score in (("event-event, from text", between_events), ("time CONTAINS event, mentions given", contains)):
        print(f"{name}: {score.gold} gold, P {score.precision:.3f} R {score.recall:.3f} F1 {score.f1:.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
