"""Where a pipeline's models come from, read from their manifests alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from chronocas.engine.errors import ChronocasError
from chronocas.engine.models import UNSTATED_LICENCE, read_manifest
from chronocas.engine.plan import Step


@dataclass(frozen=True)
class ModelFacts:
    key: str
    licence: str | None = None
    training_data: tuple[str, ...] = ()
    problem: str | None = None  # Why the step could not load it.


def models_of(steps: Iterable[Step]) -> list[ModelFacts]:
    return [_facts(step, path) for step in steps if (path := step.delegate.resources.get("model"))]


def _facts(step: Step, path: Path) -> ModelFacts:
    if not path.exists():
        descriptor = step.delegate.descriptor
        binding = descriptor.bindings.get("model")
        remedy = descriptor.remedies.get(binding.value, "") if binding else ""
        return ModelFacts(step.key, problem=f"Not installed. {remedy}".strip())
    if path.suffix != ".model":  # A plugin's own kind of file.
        return ModelFacts(step.key, UNSTATED_LICENCE)
    try:
        manifest = read_manifest(path)
    except ChronocasError as error:
        return ModelFacts(step.key, problem=error.message)
    fits = set(manifest["features"]) == {feature.name for feature in step.features}
    problem = None if fits else "Trained with other features. Run `chronocas train`."
    return ModelFacts(step.key, manifest["licence"], tuple(manifest["training_data"]), problem)
