"""Tables 4 and 5 of Roberts, Rink and Harabagiu (2013), measured on any labelled notes, beside the paper's figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cassis import Cas
from tqdm import tqdm

from chronocas.engine.errors import ChronocasError
from chronocas.engine.evaluation.baselines import chained
from chronocas.engine.evaluation.evaluate import answers
from chronocas.engine.evaluation.report import Report
from chronocas.engine.evaluation.scores import Score
from chronocas.engine.features import Feature, Scope
from chronocas.engine.formats.base import Source
from chronocas.engine.models import write_model
from chronocas.engine.pipeline import Pipeline
from chronocas.engine.plan import Plan
from chronocas.engine.training.corpus import GoldCorpus
from chronocas.engine.training.selection.candidates import listed, with_features
from chronocas.engine.training.selection.protocol import Pool
from chronocas.engine.training.selection.select import (
    SearchOptions,
    candidate_features,
    labelled_notes,
    selectable_steps,
)
from chronocas.typesystem.names import EVENT, WORD_CLUSTERS


class Row(NamedTuple):
    """Precision, recall and F1, or an accuracy alone. `ours` is empty when the notes have no gold for it."""

    name: str
    ours: tuple[float, ...]
    paper: tuple[float, ...] = ()


_SPANS = {
    "event exact": (0.7984, 0.7692, 0.7835),
    "event partial": (0.8543, 0.8231, 0.8384),
    "event overlap": (0.9102, 0.8770, 0.8933),
    "time exact": (0.8309, 0.7319, 0.7783),
    "time partial": (0.8911, 0.7846, 0.8345),
    "time overlap": (0.9513, 0.8374, 0.8907),
}
_ACCURACIES = {
    "event category": 0.8045,
    "event polarity": 0.8507,
    "event modality": 0.8417,
    "time kind": 0.7813,
    "time value": 0.6154,
    "time mod": 0.7879,
}
_LINKS = {
    "gold mentions": {"direct": (0.5292, 0.5400, 0.5346), "closure": (0.4846, 0.6614, 0.5594)},
    "end to end": {"direct": (0.5174, 0.5133, 0.5154), "closure": (0.4848, 0.5745, 0.5258)},
}
_BASELINES = {"text order": "BEFORE", "neighbours overlap": "OVERLAP"}
_GROUPS = {
    ("syntax",): (0.7547, 0.6849, 0.7181),
    ("lexicon",): (0.3708, 0.1422, 0.2055),
    ("clusters",): (0.7268, 0.6741, 0.6995),
    ("syntax", "lexicon"): (0.6262, 0.5055, 0.5594),
    ("syntax", "clusters"): (0.7932, 0.7657, 0.7792),
    ("lexicon", "clusters"): (0.7390, 0.6923, 0.7148),
    ("syntax", "lexicon", "clusters"): (0.7984, 0.7692, 0.7835),
}
_ALL_CANDIDATES = (0.7929, 0.7497, 0.7706)


def table_4(pipeline: Pipeline, test: Sequence[Source]) -> Iterator[Row]:
    reports = {
        "gold mentions": _reports(pipeline, test, ("events", "times")),
        "end to end": _reports(pipeline, test, ()),
    }
    whole = reports["end to end"][""]
    if not whole.scores:
        raise ChronocasError("no-gold", "No note has events, times or links to score against.")
    yield from (Row(name, _figures(whole.scores.get(name)), paper) for name, paper in _SPANS.items())
    for name, accuracy in _ACCURACIES.items():
        yield Row(f"{name} accuracy", _figures(whole.accuracies.get(name))[1:2], (accuracy,))
    for setting, schemes in _LINKS.items():
        for scheme, paper in schemes.items():
            for baseline, report in reports[setting].items():
                ours = _figures(report.scores.get(f"link {scheme}"))
                yield (
                    Row(f"  baseline: {baseline}", ours) if baseline else Row(f"link {scheme}, {setting}", ours, paper)
                )


def _reports(pipeline: Pipeline, test: Sequence[Source], given: Sequence[str]) -> dict[str, Report]:
    """The pipeline's report, under "", and each baseline's on the same events and times."""
    reports = {name: Report(merged=True) for name in ("", *_BASELINES)}
    for found, gold in tqdm(answers(pipeline, test, given), total=len(test), unit=" notes", disable=None, leave=False):
        reports[""].add(found, gold)
        for name, relation in _BASELINES.items():
            reports[name].add(chained(found, relation), gold)
    return reports


def table_5(plan: Plan, training: Sequence[Source], test: Sequence[Source], pool: Pool) -> Iterator[Row]:
    """Exact event spans, with a tagger trained for each group of the paper's nine boundary features."""
    step = next((step for step in plan.steps if EVENT in step.provides and step.key in selectable_steps(plan)), None)
    if step is None:
        raise ChronocasError("unknown-task", f"{plan.descriptor.name} has no trainable step that finds events.")
    corpus = GoldCorpus(plan, training)
    earlier = list(takewhile(lambda other: other is not step, plan.steps))
    for other in earlier:
        corpus.advance(other)
    sample = labelled_notes(corpus, step)[0]
    groups = {name: listed(plan, step, Scope.TOKEN, each) for name, each in _paper_features(sample).items()}
    candidates = candidate_features(plan, step, sample, SearchOptions(pool=pool))
    rows: list[tuple[str, list[Feature], tuple[float, ...]]]
    rows = [(" + ".join(names), [f for name in names for f in groups[name]], paper) for names, paper in _GROUPS.items()]
    rows += [(f"the descriptor's {len(step.features)} features", step.features, ())]
    rows += [(f"all {len(candidates)} candidates", candidates, _ALL_CANDIDATES)]
    with TemporaryDirectory() as folder:
        for name, features, paper in tqdm(rows, unit=" models", disable=None, leave=False):
            trial = with_features(step, features).changed(model=Path(folder, "events.model"))
            task = trial.annotator.task(trial.config)
            write_model(task.fit(corpus.examples(trial, task)), trial.config.model)
            report = Report()
            for found, gold in answers(Pipeline(replace(plan, steps=[*earlier, trial])), test):
                report.add(found, replace(gold, links=None))
            yield Row(name, _figures(report.scores.get("event exact")), paper)


def _paper_features(sample: Cas) -> dict[str, list[str]]:
    """E1.1 to E1.9. The paper's cluster sets are not public, so it takes each set that the pipeline looks up."""
    sets = sorted(f"cluster({found.name!r})" for found in sample.select(WORD_CLUSTERS))
    return {
        "syntax": ["at(lemma, -1)", "at(pos, 1)", "at(chunk, 1)", "window(lemma, -1, 1)"],
        "lexicon": ["concept_type"],
        "clusters": [*sets, *(f"cut({name}, {length})" for name, length in zip(sets, (2, 6), strict=False))],
    }


def _figures(score: Score | None) -> tuple[float, ...]:
    return (score.precision, score.recall, score.f1) if score and score.gold else ()
