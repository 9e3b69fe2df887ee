"""How an annotator's Config class corresponds to a descriptor's parameters and resources."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from chronocas.engine.descriptor.flow import Delegate
from chronocas.engine.descriptor.model import Parameter, Setting
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.features import FEATURE_LISTS, Feature, Scope, parse_feature
from chronocas.engine.registry import Registry

_UIMA_TYPES = {str: "String", int: "Integer", float: "Float", bool: "Boolean"}
_WIDE_TYPES = {"Long": "Integer", "Double": "Float"}


@dataclass(frozen=True)
class ConfigField:
    name: str
    required: bool
    default: Any
    parameter: Parameter | None  # None for a resource.
    scope: Scope | None = None  # Set for a list of features.


def config_fields(annotator: type) -> dict[str, ConfigField]:
    config = getattr(annotator, "Config", None)
    if config is None:
        return {}
    hints = get_type_hints(config)
    return {field.name: _describe(annotator, field, hints[field.name]) for field in dataclasses.fields(config)}


def _describe(annotator: type, field: dataclasses.Field[Any], hint: Any) -> ConfigField:
    required = field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING
    default = None if field.default is dataclasses.MISSING else field.default
    if get_origin(hint) is UnionType:
        hint = next(option for option in get_args(hint) if option is not NoneType)
    if hint is Path:
        return ConfigField(field.name, required, default, None)
    scope = FEATURE_LISTS.get(hint)
    is_tuple = get_origin(hint) is tuple
    item = str if scope else get_args(hint)[0] if is_tuple else hint
    if item not in _UIMA_TYPES:
        raise ChronocasError(
            "bad-annotator",
            f"{annotator.__name__}.Config.{field.name} has a type that a descriptor cannot set. "
            "Use str, int, float, bool, a tuple of one of these, or Path.",
        )
    parameter = Parameter(field.name, _UIMA_TYPES[item], is_tuple or scope is not None, required)
    return ConfigField(field.name, required, default, parameter, scope)


def build_config(annotator: type, delegate: Delegate, registry: Registry) -> Any:
    """The annotator's Config as the descriptors set it, or None if it has none. No resource is opened."""
    fields = config_fields(annotator)
    _check_declarations(delegate, fields)
    values: dict[str, Any] = dict(delegate.resources)
    for name, setting in delegate.settings.items():
        scope = fields[name].scope
        values[name] = _features(setting, scope, registry) if scope else setting.value

    descriptor = delegate.descriptor
    needed = {name for name, field in fields.items() if field.required}
    needed |= {name for name, parameter in descriptor.parameters.items() if parameter.mandatory}
    needed |= {key for key, optional in descriptor.dependencies.items() if not optional}
    for name in sorted(needed - values.keys()):
        remedy = "Declare the parameter and set it." if fields[name].parameter else "Declare the resource and bind it."
        raise descriptor.place.error("missing-setting", f'has no value for "{name}". {remedy}')
    try:
        return annotator.Config(**values) if fields else None  # type: ignore[attr-defined]
    except ValueError as error:
        raise descriptor.place.error("bad-parameter", f"has a wrong setting: {error}") from None


def _check_declarations(delegate: Delegate, fields: dict[str, ConfigField]) -> None:
    descriptor = delegate.descriptor
    parameters = {name: field.parameter for name, field in fields.items() if field.parameter}
    for name, declared in descriptor.parameters.items():
        place = declared.place or descriptor.place
        if name not in parameters:
            remedy = suggest(name, parameters)
            raise place.error("unknown-parameter", f'declares "{name}", which its annotator does not take. {remedy}')
        wanted = parameters[name]
        if (_WIDE_TYPES.get(declared.type, declared.type), declared.multi_valued) != (wanted.type, wanted.multi_valued):
            multi_valued = str(wanted.multi_valued).lower()
            raise place.error("bad-parameter", f'must declare "{name}" as {wanted.type}, multiValued {multi_valued}.')
    resources = fields.keys() - parameters.keys()
    for key in descriptor.dependencies.keys() - resources:
        remedy = suggest(key, resources)
        raise descriptor.place.error(
            "unknown-resource", f'declares "{key}", which its annotator does not use. {remedy}'
        )


def _features(setting: Setting, scope: Scope, registry: Registry) -> tuple[Feature, ...]:
    try:
        features = [parse_feature(expression, registry.features) for expression in setting.value]
    except ValueError as error:
        raise setting.place.error("bad-feature", f"lists a wrong feature: {error}") from None
    for feature in features:
        if feature.scope != scope:
            problem = f'lists "{feature.name}", a {feature.scope} feature. Only {scope} features fit here.'
            raise setting.place.error("bad-feature", problem)
    return tuple(dict.fromkeys(features))
