"""Model files: a ZIP of a JSON manifest and parts, each JSON or a NumPy array. Loading one runs no code."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from chronocas.engine.errors import ChronocasError
from chronocas.engine.features import Feature
from chronocas.engine.files import atomic

FORMAT_VERSION = 1
UNSTATED_LICENCE = "Not stated"
_MANIFEST = "manifest.json"


@dataclass
class Model:
    kind: str
    features: list[str]
    parts: dict[str, Any]
    training_data: list[str] = field(default_factory=list)
    licence: str = UNSTATED_LICENCE


def write_model(model: Model, path: Path) -> None:
    """Equal models give equal bytes."""
    members = dict(_encode(name, part) for name, part in model.parts.items())
    manifest = {
        "format_version": FORMAT_VERSION,
        "kind": model.kind,
        "features": model.features,
        "training_data": model.training_data,
        "licence": model.licence,
        "sha256": {name: hashlib.sha256(content).hexdigest() for name, content in members.items()},
    }
    with atomic(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, content in {_MANIFEST: json.dumps(manifest, indent=1).encode(), **members}.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def read_manifest(path: Path) -> dict[str, Any]:
    with _opened(path) as archive:
        manifest: dict[str, Any] = json.loads(archive.read(_MANIFEST))
        if manifest["format_version"] > FORMAT_VERSION:
            raise ChronocasError("newer-format", f"{path} was made by a later release. Upgrade chronocas.")
    return manifest


def read_model(path: Path, kind: str, features: Sequence[Feature] = ()) -> Model:
    """The model, once it is known to be whole, of this kind, and trained with these features."""
    manifest = read_manifest(path)
    with _opened(path) as archive:
        if manifest["kind"] != kind:
            raise ChronocasError("wrong-model", f'{path} is a "{manifest["kind"]}" model. Give a "{kind}" model.')
        if differing := set(manifest["features"]) ^ {feature.name for feature in features}:
            raise ChronocasError(
                "wrong-model",
                f"{path} and its descriptor differ in these features: {', '.join(sorted(differing))}. "
                "Run `chronocas train` after changing features.",
            )
        parts = dict(_decode(name, archive.read(name), checksum) for name, checksum in manifest["sha256"].items())
        return Model(kind, manifest["features"], parts, manifest["training_data"], manifest["licence"])


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, TypeError, ValueError) as error:
        raise ChronocasError("damaged-model", f"{path} cannot be read ({error}). Reinstall or retrain it.") from None


def _encode(name: str, part: Any) -> tuple[str, bytes]:
    if isinstance(part, np.ndarray):
        buffer = io.BytesIO()
        np.save(buffer, part, allow_pickle=False)
        return f"{name}.npy", buffer.getvalue()
    return f"{name}.json", json.dumps(part, separators=(",", ":")).encode()


def _decode(member: str, content: bytes, checksum: str) -> tuple[str, Any]:
    if hashlib.sha256(content).hexdigest() != checksum:
        raise ValueError(f"the checksum of {member} is wrong")
    name, _, suffix = member.rpartition(".")
    return name, np.load(io.BytesIO(content), allow_pickle=False) if suffix == "npy" else json.loads(content)
