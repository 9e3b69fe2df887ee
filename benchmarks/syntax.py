"""Accuracy and speed of the syntax annotators: python benchmarks/syntax.py DATA"""

import gc
import json
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from cassis import Cas

from chronocas.annotators.text.tokens import token_offsets
from chronocas.engine.conversion import to_cas
from chronocas.engine.document import Document
from chronocas.engine.evaluation.scores import Score
from chronocas.engine.formats.conllu import read_conllu
from chronocas.engine.formats.treebank.sentences import Sentence
from chronocas.engine.formats.treebank.source import treebank_cas
from chronocas.engine.notes import Note
from chronocas.engine.pipeline import Pipeline
from chronocas.engine.plan import make_plan
from chronocas.resources.recipes import treebanks
from chronocas.typesystem.access import offsets
from chronocas.typesystem.names import CHUNK, DEPENDENCY, LEMMA, PHRASE, POS, TOKEN

LABELS = {POS: "PosValue", LEMMA: "value", CHUNK: "chunkValue", PHRASE: "label"}


def labelled(cas: Cas, type_name: str) -> set[object]:
    if type_name == DEPENDENCY:  # By head alone, because the schemes name some relations differently.
        return {(arc.begin, arc.Governor.begin) for arc in cas.select(DEPENDENCY)}
    return {(*offsets(annotation), annotation[LABELS[type_name]].lower()) for annotation in cas.select(type_name)}


def report(pipeline: Pipeline, name: str, sentences: Sequence[Sentence], types: Sequence[str]) -> None:
    """The pipeline gets gold tokens and sentences, and nothing else."""
    gold = treebank_cas(name, sentences, pipeline.plan.typesystem)
    found = treebank_cas(name, sentences, pipeline.plan.typesystem, layers=set())
    pipeline.process(found)
    for type_name in types:
        score = Score.of_sets(labelled(found, type_name), labelled(gold, type_name))
        print(f"{name}: {type_name.rpartition('.')[2]} F1 {score.f1:.3f}")
    tokens = Score.of_sets(set(token_offsets(gold.sofa_string)), set(map(offsets, gold.select(TOKEN))))
    print(f"{name}: tokenizer F1 {tokens.f1:.3f}")


def report_speed(pipeline: Pipeline, name: str, texts: Sequence[str]) -> None:
    seconds = dict.fromkeys((step.key for step in pipeline.plan.steps), 0.0)
    tokens = 0
    pipeline.process(to_cas(Note("warm-up", "She fell."), pipeline.plan.typesystem))
    gc.freeze()  # As the corpus runner does.
    gc.set_threshold(20_000)
    for text in texts:
        document = Document(to_cas(Note("timed", text), pipeline.plan.typesystem))
        with document.shared():
            for step, annotator in pipeline.annotators:
                started = time.process_time()
                annotator.process(document.cas)
                seconds[step.key] += time.process_time() - started
                document.forget(step.provides)
            tokens += len(document.layout.tokens)
    print(
        f"{name}: CPU microseconds per token:",
        json.dumps({key: round(s / tokens * 1e6, 1) for key, s in seconds.items()}),
    )


def main(data: Path) -> None:
    pipeline = Pipeline(make_plan("chronocas.descriptors.Syntax"))
    notes = [path.read_text(encoding="utf-8") for path in sorted((data / "mtsamples" / "txt").glob("*.txt"))[:200]]
    report_speed(pipeline, "200 notes", notes)
    report_speed(pipeline, "the same as one note", ["\n".join(notes)])
    gentle = [s for path in sorted((data / "gentle-medical" / "conllu").glob("*.conllu")) for s in read_conllu(path)]
    report(pipeline, "GENTLE medical", gentle, [POS, LEMMA])
    report(pipeline, "CRAFT test", treebanks.craft_trees(data, "test"), [POS, CHUNK, PHRASE])
    report(pipeline, "CRAFT dev", treebanks.craft_words(data, "dev"), [DEPENDENCY])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
