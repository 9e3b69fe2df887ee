"""Gold notes on their way through a plan, so that each step learns from what it will see when annotating."""

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

from chronocas.engine.annotator import Task
from chronocas.engine.formats.base import Source
from chronocas.engine.formats.loading import load_named
from chronocas.engine.pipeline import given_layers, run_step
from chronocas.engine.plan import Plan, Step
from chronocas.typesystem.access import clear_layer, has_layer
from chronocas.typesystem.names import CONCEPT


class GoldCorpus:
    def __init__(self, plan: Plan, sources: Iterable[Source]) -> None:
        reading = tqdm(sources, "reading", unit=" notes", disable=None, leave=False)
        self.cases = [load_named(source, plan.typesystem) for source in reading]
        if any(CONCEPT in step.provides for step in plan.steps):
            # JSON Lines and INCEpTION hold only the concepts of events, which would give the events away.
            for cas in self.cases:
                if has_layer(cas, CONCEPT):
                    clear_layer(cas, CONCEPT)
        self._given = [given_layers(cas, plan.steps) for cas in self.cases]

    def examples(self, step: Step, task: Task) -> list[Any]:
        """One item for each note that has gold for this step. What an earlier step predicted never counts as gold."""
        needed = {name.partition(":")[0] for name in step.provides}
        notes = [cas for cas, given in zip(self.cases, self._given, strict=True) if needed <= given]
        found = map(task.examples, tqdm(notes, f"{step.key}: features", unit=" notes", disable=None, leave=False))
        return [examples for examples in found if examples is not None]

    def advance(self, step: Step) -> None:
        """Run a step on the notes that do not have its annotations."""
        notes = [
            cas for cas, given in zip(self.cases, self._given, strict=True) if given.isdisjoint(step.provided_types)
        ]
        if notes:
            annotator = step.load()
            for cas in tqdm(notes, step.key, unit=" notes", disable=None, leave=False):
                run_step(step, annotator, cas)
