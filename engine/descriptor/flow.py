"""Flattening nested aggregates into a list of primitives, with overrides and bindings applied."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from chronocas.engine.descriptor.model import Descriptor, Place, Setting
from chronocas.engine.descriptor.paths import resolve_url
from chronocas.engine.errors import suggest

T = TypeVar("T")


@dataclass
class Delegate:
    """One primitive in the flow. `keys` leads to it from the outermost aggregate."""

    keys: tuple[str, ...]
    place: Place
    descriptor: Descriptor
    settings: dict[str, Setting]
    resources: dict[str, Path]


def flatten(descriptor: Descriptor, settings: Mapping[str, Setting] | None = None) -> list[Delegate]:
    """`settings` override the descriptor's own. Throughout, the outermost value that is set wins."""
    return list(_flatten(descriptor, (), descriptor.place, settings or {}, {}, {}))


def _flatten(
    descriptor: Descriptor,
    keys: tuple[str, ...],
    place: Place,
    outer_settings: Mapping[str, Setting],
    outer_bindings: Mapping[str, Path],
    outer_resources: Mapping[str, Setting],
) -> Iterator[Delegate]:
    settings = {**descriptor.settings, **outer_settings}
    resources = {**descriptor.resources, **outer_resources}
    bindings = {key: _bound(descriptor, key, resources) for key in descriptor.bindings} | dict(outer_bindings)
    if descriptor.implementation:
        yield Delegate(keys or (descriptor.name,), place, descriptor, settings, bindings)
    overrides = {target: value for name, value in settings.items() for target in descriptor.parameters[name].overrides}
    for node in descriptor.flow:
        key = node.value
        yield from _flatten(
            descriptor.delegates[key],
            (*keys, key),
            node.place,
            _below(key, overrides),
            _below(key, bindings),
            resources,
        )


def _bound(descriptor: Descriptor, key: str, resources: Mapping[str, Setting]) -> Path:
    binding = descriptor.bindings[key]
    if key not in (needed := list(_dependencies(descriptor))):
        raise binding.place.error("unknown-resource", f'binds "{key}", which nothing needs. {suggest(key, needed)}')
    if binding.value not in resources:
        remedy = suggest(binding.value, resources)
        raise binding.place.error("unknown-resource", f'names "{binding.value}", which is not declared. {remedy}')
    return resolve_url(resources[binding.value].value, resources[binding.value].place)


def _dependencies(descriptor: Descriptor) -> Iterator[str]:
    yield from descriptor.dependencies
    for key, delegate in descriptor.delegates.items():
        yield from (f"{key}/{inner}" for inner in _dependencies(delegate))


def _below(key: str, by_route: Mapping[str, T]) -> dict[str, T]:
    return {route.removeprefix(f"{key}/"): value for route, value in by_route.items() if route.startswith(f"{key}/")}
