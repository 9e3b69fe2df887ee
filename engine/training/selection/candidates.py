"""Which features a step may choose from. Gold notes hold every layer, so only what earlier steps add may be read."""

import copy
from collections.abc import Iterable
from functools import partial

from cassis import Cas

from chronocas.engine.config import config_fields
from chronocas.engine.errors import ChronocasError
from chronocas.engine.features import Feature, Scope, parse_feature
from chronocas.engine.plan import Plan, Step, check_plan
from chronocas.engine.training.selection.protocol import Pool, Upstream


def feature_list(step: Step) -> tuple[str, Scope] | None:
    """The name and scope of the step's first list of features."""
    return next(((field.name, field.scope) for field in config_fields(step.annotator).values() if field.scope), None)


def with_features(step: Step, features: Iterable[Feature]) -> Step:
    listed = feature_list(step)
    assert listed is not None
    return step.changed(**{listed[0]: tuple(features)})


def pooled(plan: Plan, step: Step, scope: Scope, pool: Pool, sample: Cas) -> list[Feature]:
    can_read = partial(is_upstream, plan, step)
    expressions = pool(scope, Upstream(plan.registry.features, _upstream_types(plan, step), sample, can_read))
    features = dict.fromkeys(parse_feature(expression, plan.registry.features) for expression in expressions)
    return list(filter(can_read, features))


def listed(plan: Plan, step: Step, scope: Scope, expressions: Iterable[str]) -> list[Feature]:
    """The user's own candidates. One that does not fit is an error."""
    try:
        features = [parse_feature(expression, plan.registry.features) for expression in expressions]
    except ValueError as error:
        raise ChronocasError("bad-feature", f"The list of candidates has a wrong feature: {error}") from None
    for feature in features:
        if feature.scope != scope:
            problem = f'"{feature.name}" is a {feature.scope} feature, and "{step.key}" takes {scope} features'
            raise ChronocasError("bad-feature", f"{problem}. Take it off the list of candidates.")
        if not is_upstream(plan, step, feature):
            problem = f'"{feature.name}" reads what no step before "{step.key}" provides'
            raise ChronocasError("bad-feature", f"{problem}. Take it off the list of candidates.")
    return list(dict.fromkeys(features))


def is_upstream(plan: Plan, step: Step, feature: Feature) -> bool:
    trial = copy.copy(plan)
    trial.steps = [with_features(step, [feature]) if other.key == step.key else other for other in plan.steps]
    try:
        check_plan(trial)
    except ChronocasError:
        return False
    return feature.requires.isdisjoint(step.provides)


def _upstream_types(plan: Plan, step: Step) -> dict[str, list[str]]:
    earlier = plan.steps[: [other.key for other in plan.steps].index(step.key)]
    names = plan.descriptor.inputs.union(*(other.provided_types for other in earlier))
    types = [plan.typesystem.get_type(name) for name in sorted(names) if ":" not in name]
    return {
        kind.name: [feature.name for feature in kind.all_features if feature.rangeType.name == "uima.cas.String"]
        for kind in types
        if plan.typesystem.subsumes("uima.tcas.Annotation", kind.name)
    }
