"""A descriptor, checked and ready to load. Every wrong name, order or parameter is found here, before any model."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from cassis import TypeSystem

from chronocas.engine.annotator import Annotator
from chronocas.engine.config import build_config, config_fields
from chronocas.engine.descriptor.flow import Delegate, flatten
from chronocas.engine.descriptor.model import Descriptor, Parameter, Place, Setting, TypeDescription
from chronocas.engine.descriptor.paths import find_descriptor
from chronocas.engine.descriptor.reader import PARAMETER_TYPES, read_descriptor
from chronocas.engine.descriptor.types import merge_types, read_type_file
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.features import Feature
from chronocas.engine.registry import Registry
from chronocas.typesystem.access import TYPE_SYSTEM_FILE
from chronocas.typesystem.names import EVENT, TIMEX

Keyed = tuple[str, Delegate]
_COMMAND_LINE = Place(Path("--set"), 1)


@dataclass
class Step:
    key: str
    annotator: Any  # The class.
    delegate: Delegate
    config: Any

    @property
    def features(self) -> list[Feature]:
        lists = [field.name for field in config_fields(self.annotator).values() if field.scope]
        return [feature for name in lists for feature in getattr(self.config, name)]

    @cached_property
    def requires(self) -> frozenset[str]:
        declared = frozenset(getattr(self.annotator, "requires", ())) | self.delegate.descriptor.inputs
        return declared.union(*(feature.requires for feature in self.features))

    @cached_property
    def provides(self) -> frozenset[str]:
        return frozenset(getattr(self.annotator, "provides", ())) | self.delegate.descriptor.outputs

    @cached_property
    def provided_types(self) -> frozenset[str]:
        return frozenset(name for name in self.provides if ":" not in name)

    def changed(self, **values: Any) -> "Step":
        """This step with other values in its Config."""
        return dataclasses.replace(self, config=dataclasses.replace(self.config, **values))

    def load(self) -> Annotator:
        for name, field in config_fields(self.annotator).items():
            if not field.parameter and (path := getattr(self.config, name)) and not path.exists():
                raise ChronocasError("missing-resource", f'"{self.key}" needs {path}. {self._remedy(name)}')
        try:
            loaded: Annotator = self.annotator() if self.config is None else self.annotator(self.config)
        except ChronocasError:
            raise
        except Exception as error:
            problem = f'"{self.key}" ({self.annotator.__name__}) failed to load: {error!r}'
            raise ChronocasError("broken-annotator", problem) from error
        return loaded

    def _remedy(self, resource: str) -> str:
        """A descriptor can say how to get a resource, in the resource's <description>."""
        descriptor = self.delegate.descriptor
        binding = descriptor.bindings.get(resource)
        written = descriptor.remedies.get(binding.value) if binding else None
        return written or f"Correct its URL, or give --set {self.key}/{resource}=PATH."


@dataclass
class Plan:
    descriptor: Descriptor
    steps: list[Step]
    types: list[TypeDescription]
    registry: Registry

    @cached_property
    def typesystem(self) -> TypeSystem:
        return merge_types(self.types)

    def step(self, key: str) -> Step:
        for step in self.steps:
            if step.key == key:
                return step
        remedy = suggest(key, [step.key for step in self.steps])
        raise ChronocasError("unknown-step", f'{self.descriptor.name} has no step "{key}". {remedy}')


def make_plan(
    descriptor: str | Path = "clinical", settings: Mapping[str, Any] | None = None, registry: Registry | None = None
) -> Plan:
    """`settings` name the descriptor's own parameters, or a step's parameters and resources as "step/name"."""
    registry = registry or Registry()
    settings = dict(settings or {})
    root = read_descriptor(find_descriptor(descriptor))
    own = {name: _typed(settings.pop(name), root.parameters[name]) for name in settings.keys() & root.parameters.keys()}
    plan = unchecked_plan(root, keyed_delegates(root, own), settings, registry)
    check_plan(plan)
    return plan


def keyed_delegates(root: Descriptor, own: Mapping[str, Setting] | None = None) -> list[Keyed]:
    """A step is known by its own key, or by the whole route to it when two aggregates use the same key."""
    delegates = flatten(root, dict(own or {}))
    own_keys = [route[-1] for route in {delegate.keys for delegate in delegates}]
    return [(d.keys[-1] if own_keys.count(d.keys[-1]) == 1 else ".".join(d.keys), d) for d in delegates]


def unchecked_plan(root: Descriptor, delegates: list[Keyed], settings: Mapping[str, Any], registry: Registry) -> Plan:
    """Its settings are checked, but not its order, since a part of a pipeline needs what it does not provide."""
    annotators = {key: annotator_of(delegate, registry) for key, delegate in delegates}
    _apply(settings, delegates, annotators, root)
    steps = [Step(key, annotators[key], d, build_config(annotators[key], d, registry)) for key, d in delegates]
    types = [described for _, delegate in delegates for described in delegate.descriptor.types]
    return Plan(root, steps, read_type_file(TYPE_SYSTEM_FILE) + types, registry)


def annotator_of(delegate: Delegate, registry: Registry) -> type:
    implementation = delegate.descriptor.implementation
    assert implementation is not None
    return registry.annotator(implementation.value, implementation.place)


def _apply(
    settings: Mapping[str, Any], delegates: list[Keyed], annotators: Mapping[str, type], root: Descriptor
) -> None:
    fields = {f"{key}/{name}": field for key in annotators for name, field in config_fields(annotators[key]).items()}
    for route, value in settings.items():
        if route not in fields:
            remedy = suggest(route, [*root.parameters, *fields])
            raise ChronocasError("unknown-parameter", f'{root.name} has no setting "{route}". {remedy}')
        field = fields[route]
        for delegate in (delegate for key, delegate in delegates if route == f"{key}/{field.name}"):
            if field.parameter:
                delegate.settings[field.name] = _typed(value, field.parameter)
            else:
                delegate.resources[field.name] = Path(value).absolute()


def _typed(value: Any, parameter: Parameter) -> Setting:
    """Values may come as text, in which a list's items are separated by semicolons."""
    if parameter.multi_valued and isinstance(value, str):
        value = [item.strip() for item in value.split(";") if item.strip()]
    convert = PARAMETER_TYPES[parameter.type]
    try:
        typed = tuple(convert(str(item)) for item in value) if parameter.multi_valued else convert(str(value))
    except (TypeError, ValueError):
        wanted = "true or false" if parameter.type == "Boolean" else f"a {parameter.type}"
        raise ChronocasError("bad-parameter", f'"{parameter.name}" takes {wanted}, not "{value}".') from None
    return Setting(typed, _COMMAND_LINE)


def check_plan(plan: Plan) -> None:
    """Each step's needs must be met by an earlier step, or be among the inputs that the descriptor declares."""
    known = {declared.name for declared in plan.typesystem.get_types(built_in=True)}
    known |= {f"{t.name}:{feature.name}" for t in plan.typesystem.get_types() for feature in t.all_features}
    available = set(plan.descriptor.inputs)
    for number, step in enumerate(plan.steps):
        place = step.delegate.place
        for name in sorted((step.requires | step.provides) - known):
            raise place.error("unknown-type", f'runs "{step.key}", which uses "{name}". {suggest(name, known)}')
        for name in sorted(step.requires - available):
            if later := next((other for other in plan.steps[number + 1 :] if name in other.provides), None):
                remedy = f'Move "{later.key}" before it.'
                raise place.error("wrong-order", f'runs "{step.key}" before anything provides {name}. {remedy}')
            # A type comes with its features, except that those of events and times each have an annotator.
            owner = name.partition(":")[0]
            if owner not in available or (owner in (EVENT, TIMEX) and owner not in plan.descriptor.inputs):
                remedy = "Add an annotator that does, or list it under the aggregate's <inputs>."
                raise place.error("missing-input", f'runs "{step.key}", but nothing provides {name}. {remedy}')
        available |= step.provides
