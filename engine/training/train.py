"""Training a plan's models."""

import logging
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from chronocas.engine.annotator import Task, Trainable
from chronocas.engine.descriptor.writer import write_steps
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.formats.base import Source
from chronocas.engine.models import UNSTATED_LICENCE, Model, write_model
from chronocas.engine.plan import Plan, Step
from chronocas.engine.training.corpus import GoldCorpus
from chronocas.typesystem.names import CHUNK, LEMMA, PHRASE, POS

log = logging.getLogger(__name__)
# Corrected output still holds our own tags and chunks, which are not gold. So these are learned only on request.
_SYNTAX = frozenset({POS, LEMMA, CHUNK, PHRASE})

# A step's own model, changed to fit some examples. None if models of its kind cannot be adapted.
Adapt = Callable[[Step, Sequence[Any]], Model | None]


@dataclass(frozen=True)
class Provenance:
    """What a model's manifest says of its origin."""

    training_data: Sequence[str]
    licence: str = UNSTATED_LICENCE


def train(
    plan: Plan,
    sources: Iterable[Source],
    out: Path,
    provenance: Provenance,
    tasks: Collection[str] = (),
    adapt: Adapt | None = None,
) -> list[str]:
    """Write models and `pipeline.xml` to `out`, and return the keys of the steps that were trained."""
    trained = train_models(plan, sources, provenance, tasks, lambda step: out.absolute() / f"{step.key}.model", adapt)
    steps = [trained.get(step.key, step) for step in plan.steps]
    description = f"{plan.descriptor.name}, with {'adapted' if adapt else 'newly trained'} {', '.join(trained)}."
    write_steps(out / "pipeline.xml", plan.descriptor.name, description, steps, plan.descriptor.inputs)
    return list(trained)


def train_models(
    plan: Plan,
    sources: Iterable[Source],
    provenance: Provenance,
    tasks: Collection[str] = (),
    destination: Callable[[Step], Path] = lambda step: step.config.model,
    adapt: Adapt | None = None,
) -> dict[str, Step]:
    """Train the named steps, or all that the notes have gold for. By default each model replaces the step's own."""
    waiting = choose_tasks(plan, tasks)
    corpus = GoldCorpus(plan, sources)
    trained = {}
    for step in plan.steps:
        if step.key in waiting:
            waiting.remove(step.key)
            try:
                model = _learn(step, corpus, provenance, adapt)
            except _UntrainedError as error:
                if tasks:
                    raise ChronocasError(error.code, f"{error.message} Leave that task out.") from None
                log.info("%s It keeps its model.", error.message)
            else:
                step = trained[step.key] = step.changed(model=destination(step))
                write_model(model, step.config.model)
        if not waiting:
            break
        corpus.advance(step)
    if not trained:
        raise ChronocasError("no-gold", "No note has events, times or links. For a treebank, name each --task.")
    return trained


class _UntrainedError(ChronocasError):
    """This step learns nothing, though others may."""


def _learn(step: Step, corpus: GoldCorpus, provenance: Provenance, adapt: Adapt | None) -> Model:
    task: Task = step.annotator.task(step.config)
    examples = corpus.examples(step, task)
    if not examples:
        raise _UntrainedError("no-gold", f'No note has labels for "{step.key}".')
    log.info("%s %s on %d notes", "Adapting" if adapt else "Training", step.key, len(examples))
    model = adapt(step, examples) if adapt else task.fit(examples)
    if model is None:
        raise _UntrainedError("cannot-adapt", f'The model of "{step.key}" is of a kind that cannot be adapted.')
    # An adapted model still holds what it learned before, and so keeps that data's credit and terms.
    model.training_data = [*model.training_data, *provenance.training_data]
    model.licence = f"{provenance.licence} (adapted from: {model.licence})" if adapt else provenance.licence
    return model


def choose_tasks(plan: Plan, tasks: Collection[str]) -> set[str]:
    trainable = {step.key: step for step in plan.steps if isinstance(step.annotator, Trainable)}
    for key in tasks:
        if key not in trainable:
            raise ChronocasError("unknown-task", f'"{key}" cannot be trained. {suggest(key, trainable)}')
    return set(tasks) or {key for key, step in trainable.items() if _SYNTAX.isdisjoint(step.provides)}
