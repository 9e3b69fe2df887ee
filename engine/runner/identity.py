"""What a run records of its pipeline, so that results made by two different ones are never mixed."""

import hashlib
import inspect
import platform
from importlib.metadata import entry_points, version
from pathlib import Path
from typing import Any

from chronocas.engine import hooks
from chronocas.engine.plan import Step
from chronocas.engine.runner.job import Job

_LIBRARIES = ("dkpro-cassis", "lxml", "numpy", "python-crfsuite")


def pipeline_identity(job: Job) -> dict[str, Any]:
    """All that decides a note's result, as JSON. It holds no paths, so that a pipeline may move."""
    steps = job.plan.steps if job.plan else []
    return {
        "chronocas": version("chronocas"),
        "flow": [step.key for step in steps],
        "steps": {step.key: _step_identity(step) for step in steps},
        "plugin_files": sorted(map(checksum, job.plugins)),
        "replace": job.replace,
    }


def differences(recorded: dict[str, Any], current: dict[str, Any], within: str = "") -> list[str]:
    found = []
    for name in sorted(recorded.keys() | current.keys()):
        old, new = recorded.get(name), current.get(name)
        if isinstance(old, dict) and isinstance(new, dict):
            found += differences(old, new, f"{within}{name}/")
        elif old != new:
            found.append(within + name)
    return found


def environment(job: Job) -> dict[str, Any]:
    """Recorded for whoever must repeat the run, but free to change when it is resumed."""
    plugins = {entry.dist.name: entry.dist.version for entry in entry_points(group=hooks.PROJECT) if entry.dist}
    versions = {"python": platform.python_version(), **plugins, **{name: version(name) for name in _LIBRARIES}}
    if not job.plan:
        return {"versions": versions, "descriptor": None}
    path = job.plan.descriptor.place.path
    descriptor = {"name": job.plan.descriptor.name, "path": str(path.resolve()), "sha256": checksum(path)}
    return {"versions": versions, "descriptor": descriptor}


def checksum(path: Path) -> str:
    """The SHA-256 of a file, or of the checksums of a folder's files."""
    if path.is_dir():
        return hashlib.sha256(" ".join(map(checksum, sorted(path.iterdir()))).encode()).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _step_identity(step: Step) -> dict[str, Any]:
    source = getattr(inspect.getmodule(step.annotator), "__file__", None)
    settings = {name: setting.value for name, setting in step.delegate.settings.items()}
    return {
        "annotator": step.annotator.__qualname__,
        "code": checksum(Path(source)) if source else None,
        "parameters": {name: list(value) if isinstance(value, tuple) else value for name, value in settings.items()},
        "resources": {name: checksum(path) for name, path in step.delegate.resources.items()},
    }
