"""Training a plan's models."""

import logging
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from chronocas.engine.annotator import Trainable
from chronocas.engine.descriptor.writer import write_steps
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.formats.base import Source
from chronocas.engine.models import write_model
from chronocas.engine.plan import Plan, Step
from chronocas.engine.training.corpus import GoldCorpus
from chronocas.typesystem.names import CHUNK, LEMMA, PHRASE, POS

log = logging.getLogger(__name__)
# Corrected output still holds our own tags and chunks, which are not gold. So these are learned only on request.
_SYNTAX = frozenset({POS, LEMMA, CHUNK, PHRASE})


@dataclass(frozen=True)
class Provenance:
    """What a model's manifest says of its origin."""

    training_data: Sequence[str]
    licence: str = "Not stated"


def train(
    plan: Plan, sources: Iterable[Source], out: Path, provenance: Provenance, tasks: Collection[str] = ()
) -> list[str]:
    """Write models and `pipeline.xml` to `out`, and return the keys of the steps that were trained."""
    trained = train_models(plan, sources, provenance, tasks, lambda step: out.absolute() / f"{step.key}.model")
    steps = [trained.get(step.key, step) for step in plan.steps]
    description = f"{plan.descriptor.name}, with newly trained {', '.join(trained)}."
    write_steps(out / "pipeline.xml", plan.descriptor.name, description, steps, plan.descriptor.inputs)
    return list(trained)


def train_models(
    plan: Plan,
    sources: Iterable[Source],
    provenance: Provenance,
    tasks: Collection[str] = (),
    destination: Callable[[Step], Path] = lambda step: step.config.model,
) -> dict[str, Step]:
    """Train the named steps, or all that the notes have gold for. By default each model replaces the step's own."""
    waiting = choose_tasks(plan, tasks)
    corpus = GoldCorpus(plan, sources)
    trained = {}
    for step in plan.steps:
        if step.key in waiting:
            waiting.remove(step.key)
            task = step.annotator.task(step.config)
            if examples := corpus.examples(step, task):
                log.info("Training %s on %d notes", step.key, len(examples))
                model = task.fit(examples)
                model.training_data, model.licence = list(provenance.training_data), provenance.licence
                step = trained[step.key] = step.changed(model=destination(step))
                write_model(model, step.config.model)
            elif tasks:
                raise ChronocasError("no-gold", f'No note has labels for "{step.key}". Leave that task out.')
            else:
                log.info("No labels for %s, so it keeps its model", step.key)
        if not waiting:
            break
        corpus.advance(step)
    if not trained:
        raise ChronocasError("no-gold", "No note has events, times or links. For a treebank, name each --task.")
    return trained


def choose_tasks(plan: Plan, tasks: Collection[str]) -> set[str]:
    trainable = {step.key: step for step in plan.steps if isinstance(step.annotator, Trainable)}
    for key in tasks:
        if key not in trainable:
            raise ChronocasError("unknown-task", f'"{key}" cannot be trained. {suggest(key, trainable)}')
    return set(tasks) or {key for key, step in trainable.items() if _SYNTAX.isdisjoint(step.provides)}
