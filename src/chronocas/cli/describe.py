"""`chronocas describe`."""

import inspect
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import click

from chronocas.cli import options
from chronocas.engine.config import ConfigField, config_fields
from chronocas.engine.descriptor.catalogue import find_step, pipelines, summary
from chronocas.engine.descriptor.composing import Composition, default_key, outside_needs
from chronocas.engine.descriptor.model import Descriptor
from chronocas.engine.descriptor.paths import built_in_descriptors, import_name
from chronocas.engine.descriptor.reader import read_descriptor
from chronocas.engine.descriptor.writer import config_values
from chronocas.engine.errors import ChronocasError
from chronocas.engine.features import FeatureFunction
from chronocas.engine.formats.base import Format
from chronocas.engine.plan import Step, annotator_of, check_plan, keyed_delegates
from chronocas.engine.provenance import models_of
from chronocas.engine.registry import Registry

_WIDTH = 116
_WIDEST_NAME = 28


@click.command("describe")
@click.argument("name", required=False)
@click.option("--features", is_flag=True, help="List the feature functions, or with NAME, the features of its steps.")
@options.plugins
def command(name: str | None, features: bool, plugins: tuple[Path, ...]) -> None:
    """List what is installed, or explain a pipeline or an annotator.

    NAME is a built-in pipeline, a descriptor, an annotator's name or FILE.py. No model is loaded.
    """
    registry = Registry(plugins)
    if name:
        descriptor = find_step(name, registry)
        steps = _steps(name, descriptor, registry)
        lines = _features_of(steps) if features else _pipeline(descriptor, steps)
    else:
        lines = _feature_functions(registry) if features else _installed(registry)
    click.echo("\n".join(lines).strip())


def _installed(registry: Registry) -> Iterator[str]:
    yield from _table("Pipelines", {name: _purpose(path) for name, path in pipelines(registry).items()})
    yield from _table("Annotators", {name: summary(each) for name, each in sorted(registry.annotators.items())})
    yield from _table("Formats", {name: _uses(each) for name, each in sorted(registry.formats.items())})
    failures = {name: f"FAILED. {failure}" for name, failure in registry.failures.items()}
    yield from _table("Plugins", registry.plugins | failures)
    yield "\n`chronocas describe NAME` gives steps, settings and licences. `--features` lists features."


def _purpose(path: Path) -> str:
    try:
        return read_descriptor(path).description
    except ChronocasError as error:
        return f"BROKEN. {error.message}"


def _uses(offered: Format) -> str:
    directions = {"in": offered.read, "out": offered.write_note or offered.write_corpus}
    return f"{', '.join(word for word, able in directions.items() if able):9}{offered.description}"


def _feature_functions(registry: Registry) -> Iterator[str]:
    by_scope: dict[str, dict[str, str]] = defaultdict(dict)
    for _, function in sorted(registry.features.items()):
        by_scope[function.scope or "other"][_call(function)] = summary(function.function)
    for scope, rows in by_scope.items():
        yield from _table(f"{scope.capitalize()} features", rows)


def _call(function: FeatureFunction) -> str:
    _, *parameters = inspect.signature(function.function).parameters.values()
    written = ", ".join(str(parameter.replace(annotation=parameter.empty)) for parameter in parameters)
    return f"{function.name}({written})" if written else function.name


def _steps(name: str, descriptor: Descriptor, registry: Registry) -> list[Step]:
    composition = Composition(descriptor, registry)
    if descriptor.implementation:
        [(_, delegate)] = composition.delegates
        key = _built_in_key(descriptor) or default_key(name, descriptor, registry)
        composition.delegates = [(key, delegate)]
        if descriptor.inline:  # A bare class has no Config to build while it lacks a setting.
            annotator = annotator_of(delegate, composition.registry)
            values = {f.name: f.default or () if f.scope else f.default for f in config_fields(annotator).values()}
            return [Step(key, annotator, delegate, SimpleNamespace(**values))]
    plan = composition.plan({})
    if not descriptor.implementation:
        check_plan(replace(plan, descriptor=replace(descriptor, inputs=descriptor.inputs | outside_needs(plan.steps))))
    return plan.steps


def _built_in_key(primitive: Descriptor) -> str | None:
    """The key under which a built-in pipeline runs it, and so the start of its settings' names."""
    for path in built_in_descriptors().values():
        for key, delegate in keyed_delegates(read_descriptor(path)):
            if delegate.descriptor.place.path.resolve() == primitive.place.path.resolve():
                return key
    return None


def _pipeline(descriptor: Descriptor, steps: Sequence[Step]) -> Iterator[str]:
    path = descriptor.place.path
    about = {
        "descriptor": "none yet. `chronocas new-step` writes one" if descriptor.inline else import_name(path) or path,
        "needs": _short(descriptor.inputs | outside_needs(steps)),
    }
    if not descriptor.implementation:
        for name, parameter in descriptor.parameters.items():
            value = _written(descriptor.settings[name].value) if name in descriptor.settings else "unset"
            about[name] = f"= {value} (overrides {', '.join(parameter.overrides)})"
    yield from _table(f"{descriptor.name}: {descriptor.description}", about)
    for number, step in enumerate(steps, start=1):
        values = config_values(step)
        rows = {"needs": _short(step.requires), "adds": _short(step.provides)}
        for name, field in config_fields(step.annotator).items():
            rows[f"{step.key}/{name}"] = _setting(field, values[name])
        yield from _table(f"{number}. {step.key}: {summary(step.annotator)}", rows)
    yield from _models(steps)


def _setting(field: ConfigField, value: Any) -> str:
    if value is None or (field.scope and not value):
        kind = f"{field.parameter.type}{' list' * field.parameter.multi_valued}" if field.parameter else "path"
        return f"{'required' if field.required else 'unset'} ({kind})"
    return f"{len(value)} features, which --features lists" if field.scope else f"= {_written(value)}"


def _written(value: Any) -> str:
    """As `--set` takes it."""
    if isinstance(value, tuple):
        return "; ".join(map(_written, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _models(steps: Sequence[Step]) -> Iterator[str]:
    keys = defaultdict(list)
    for model in models_of(steps):
        keys[replace(model, key="")].append(model.key)
    for model, sharing in keys.items():
        rows = {"licence": model.licence, "trained on": "\n".join(model.training_data), "problem": model.problem}
        yield from _table(f"Models: {', '.join(sharing)}", {name: text for name, text in rows.items() if text})


def _features_of(steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        for name, value in config_values(step).items():
            if config_fields(step.annotator)[name].scope:
                yield f"\n{step.key}/{name}"
                yield from (f"  {expression}" for expression in value)


def _short(names: Iterable[str]) -> str:
    return ", ".join(sorted(name.rpartition(".")[2] for name in names)) or "-"


def _table(title: str, rows: Mapping[str, object]) -> Iterator[str]:
    yield ""
    yield from _wrapped(title, "", "  ")
    width = max(len(name) for name in ("", *rows) if len(name) <= _WIDEST_NAME)
    margin = " " * (width + 4)
    for name, text in rows.items():
        first, *others = str(text).splitlines() or [""]
        yield from _wrapped(first, f"  {name:{width}}  ", margin) or [f"  {name}"]
        yield from (line for other in others for line in _wrapped(other, margin, margin))


def _wrapped(text: str, first: str, later: str) -> list[str]:
    return textwrap.TextWrapper(_WIDTH, first, later, break_long_words=False, break_on_hyphens=False).wrap(text)
