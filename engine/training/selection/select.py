"""Choosing the features of a plan's steps."""

import logging
import math
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

from cassis import Cas
from tqdm import tqdm

from chronocas.engine.annotator import Task, Trainable
from chronocas.engine.descriptor.writer import write_steps
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.features import Feature
from chronocas.engine.formats.base import Source
from chronocas.engine.models import write_model
from chronocas.engine.plan import Plan, Step
from chronocas.engine.training.corpus import GoldCorpus
from chronocas.engine.training.selection.candidates import feature_list, listed, pooled, with_features
from chronocas.engine.training.selection.folds import fingerprint, make_folds
from chronocas.engine.training.selection.journal import Journal
from chronocas.engine.training.selection.protocol import Pool, Selectable
from chronocas.engine.training.selection.search import Search
from chronocas.engine.training.selection.trials import Trials
from chronocas.engine.training.train import Provenance

log = logging.getLogger(__name__)
JOURNAL_SUFFIX = ".search"


@dataclass(frozen=True, kw_only=True)
class SearchOptions:
    pool: Pool
    candidates: Sequence[str] | None = None  # Expressions to use in place of the pool.
    from_current: bool = False  # Whether to start from the step's own features.
    most: int | None = None
    shortlist: int | None = 6  # None is the plain algorithm.
    sample: int | None = None  # Notes.
    minutes: float | None = None  # For each task.
    folds: int = 5
    workers: int = 1
    overwrite: bool = False
    trial_settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # Config values, by step.


@dataclass(frozen=True)
class Selection:
    features: list[str]
    score: float
    candidates: int
    fits: int
    finished: bool


def select_features(
    plan: Plan,
    sources: Iterable[Source],
    out: Path,
    provenance: Provenance,
    tasks: Collection[str],
    options: SearchOptions,
) -> dict[str, Selection]:
    """Write `pipeline.xml` to `out`, with a model for each task, so that later steps can run on its results."""
    selectable = selectable_steps(plan)
    for key in set(tasks) - set(selectable):
        raise ChronocasError("unknown-task", f'"{key}" has no features to select. {suggest(key, selectable)}')
    corpus = GoldCorpus(plan, sources)
    steps = list(plan.steps)
    selections = {}
    for number, step in enumerate(plan.steps):
        if step.key in tasks:
            journal = out / f"{step.key}{JOURNAL_SUFFIX}"
            features, selections[step.key] = _select(plan, steps[:number], step, corpus, journal, options)
            step = steps[number] = with_features(step, features).changed(model=out.absolute() / f"{step.key}.model")
            task = step.annotator.task(step.config)
            model = task.fit(corpus.examples(step, task))
            model.training_data, model.licence = list(provenance.training_data), provenance.licence
            write_model(model, step.config.model)
            description = f"{plan.descriptor.name}, with features selected for {', '.join(selections)}."
            write_steps(out / "pipeline.xml", plan.descriptor.name, description, steps, plan.descriptor.inputs)
        if selections.keys() == set(tasks):
            break
        corpus.advance(step)
    return selections


def selectable_steps(plan: Plan) -> list[str]:
    trainable = [step for step in plan.steps if isinstance(step.annotator, Trainable) and feature_list(step)]
    return [step.key for step in trainable if isinstance(step.annotator.task(step.config), Selectable)]


def candidate_features(plan: Plan, step: Step, sample: Cas, options: SearchOptions) -> list[Feature]:
    """The step's own features come first, and so win ties."""
    name, scope = feature_list(step) or ("", None)
    assert scope is not None
    current = getattr(step.config, name)
    if options.candidates is None:
        return list(dict.fromkeys([*current, *pooled(plan, step, scope, options.pool, sample)]))
    return list(
        dict.fromkeys([*(current if options.from_current else ()), *listed(plan, step, scope, options.candidates)])
    )


def labelled_notes(corpus: GoldCorpus, step: Step) -> list[Cas]:
    bare = step.annotator.task(with_features(step, ()).config)
    finder = SimpleNamespace(examples=lambda cas: None if bare.examples(cas) is None else cas)
    if notes := corpus.examples(step, cast(Task, finder)):
        return notes
    raise ChronocasError("no-gold", f'No note has labels for "{step.key}". Leave that task out.')


def _select(
    plan: Plan, earlier: list[Step], step: Step, corpus: GoldCorpus, journal_path: Path, options: SearchOptions
) -> tuple[list[Feature], Selection]:
    deadline = time.monotonic() + 60 * (options.minutes or math.inf)
    folds = make_folds(labelled_notes(corpus, step), options.folds, options.sample)
    candidates = {feature.name: feature for feature in candidate_features(plan, step, folds[0][0], options)}
    trial_step = step.changed(**options.trial_settings.get(step.key, {}))
    # A score does not depend on the step's own model or list, so a search may resume with other candidates.
    identity = fingerprint(folds, [*earlier, with_features(trial_step, ()).changed(model=None)])
    journal = Journal(journal_path, identity, options.overwrite)
    log.info("%s: %d candidates, %d notes", step.key, len(candidates), sum(map(len, folds)))

    task = step.annotator.task(with_features(trial_step, candidates.values()).config)
    examples = [[task.examples(cas) for cas in fold] for fold in tqdm(folds, "columns", disable=None, leave=False)]
    with closing(Trials(task, examples, journal, options.workers, deadline)) as trials:
        search = Search(trials, list(candidates), options.shortlist, options.most)
        search.run([f.name for f in step.features if f.name in candidates] if options.from_current else ())
    if not search.chosen and search.finished:
        problem = f'No candidate gives "{step.key}" a score above zero in every fold'
        raise ChronocasError("too-few-notes", f"{problem}. Add notes or candidates, or give fewer --folds.")
    if not search.chosen:
        remedy = "Run the command again to resume, or give more --minutes or a smaller --sample."
        raise ChronocasError("out-of-time", f'Time ran out before "{step.key}" had a set of features. {remedy}')
    selection = Selection(search.chosen, search.score, len(candidates), trials.fits, search.finished)
    return [candidates[name] for name in search.chosen], selection
