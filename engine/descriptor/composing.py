"""Making a pipeline from another, in memory, so that it can be checked before it is written."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from chronocas.engine.config import config_fields
from chronocas.engine.descriptor.catalogue import Unwritten, find_step
from chronocas.engine.descriptor.model import Descriptor, Setting
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.plan import Plan, Step, annotator_of, check_plan, keyed_delegates, unchecked_plan
from chronocas.engine.registry import Registry


class Composition:
    """A descriptor's steps, which can be changed. Each `step` argument is a name that `find_step` takes."""

    def __init__(self, root: Descriptor, registry: Registry) -> None:
        self.root = root
        self.registry = registry
        self.delegates = keyed_delegates(root)

    def remove(self, key: str) -> None:
        self._position(key)
        self.delegates = [keyed for keyed in self.delegates if keyed[0] != key]

    def swap(self, key: str, step: str) -> None:
        """A primitive takes over the key, so that settings and tasks keep their names."""
        position = self._position(key)
        self.remove(key)
        self._insert(position, step, key)

    def add(self, step: str, before: str | None = None, after: str | None = None) -> None:
        position = self._position(before) if before else self._position(after) + 1 if after else len(self.delegates)
        self._insert(position, step)

    def add_feature(self, key: str, expression: str) -> None:
        _, delegate = self.delegates[self._position(key)]
        if "features" not in config_fields(annotator_of(delegate, self.registry)):
            raise ChronocasError("bad-feature", f'"{key}" takes no features. Name a step that is trained.')
        listed = delegate.settings["features"].value if "features" in delegate.settings else ()
        delegate.settings["features"] = Setting((*listed, expression), Unwritten(Path(), 1, f'The step "{key}"'))

    def plan(self, settings: Mapping[str, Any]) -> Plan:
        for key, delegate in self.delegates:
            given = delegate.settings.keys() | delegate.resources.keys()
            for field in config_fields(annotator_of(delegate, self.registry)).values():
                if field.required and field.name not in given and (route := f"{key}/{field.name}") not in settings:
                    raise ChronocasError("missing-setting", f"{route} has no default. Give --set {route}=VALUE.")
        return unchecked_plan(replace(self.root, parameters={}), self.delegates, settings, self.registry)

    def checked_plan(self, settings: Mapping[str, Any], destination: Path) -> Plan:
        place = Unwritten(destination, 1, f"{destination} was not written, because it")
        for _, delegate in self.delegates:
            delegate.place = place
        plan = self.plan(settings)
        check_plan(plan)
        for key, delegate in self.delegates:
            for name, path in delegate.resources.items():
                if name != "model" and not path.exists():  # A model may be yet to be trained.
                    raise place.error("missing-resource", f"gives {key}/{name} the absent {path}. Correct the path.")
        return plan

    def _position(self, key: str) -> int:
        keys = [known for known, _ in self.delegates]
        if key not in keys:
            raise ChronocasError("unknown-step", f'{self.root.name} has no step "{key}". {suggest(key, keys)}')
        return keys.index(key)

    def _insert(self, position: int, step: str, key: str | None = None) -> None:
        descriptor = find_step(step, self.registry)
        added = keyed_delegates(descriptor)
        if descriptor.implementation:
            added = [(key or default_key(step, descriptor, self.registry), added[0][1])]
        for taken in sorted(dict(added).keys() & dict(self.delegates).keys()):
            remedy = "Use --swap, or write a descriptor of another name with new-step."
            raise ChronocasError("repeated-step", f'{self.root.name} already has a step "{taken}". {remedy}')
        self.delegates[position:position] = added


def default_key(step: str, descriptor: Descriptor, registry: Registry) -> str:
    """An annotator's registered name, or else the descriptor's, with DoseFinder as dose-finder."""
    if step in registry.annotators:
        return step
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[^\w-]+", "-", descriptor.name).lower()


def outside_needs(steps: Sequence[Step]) -> set[str]:
    """What the steps read and none of them provides. A type is taken to come with its features."""
    provided = {name for step in steps for name in step.provides}
    return {name for step in steps for name in step.requires if provided.isdisjoint({name, name.partition(":")[0]})}
