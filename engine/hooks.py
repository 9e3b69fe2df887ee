"""The hooks that a plugin can implement. The built-in annotators, features and formats use the same ones."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from chronocas.engine.features import FeatureFunction
    from chronocas.engine.formats.base import Format

PROJECT = "chronocas"  # Also the entry point group.
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def chronocas_annotators() -> Mapping[str, type]:
    """Annotator classes, by the names that descriptors give as <annotatorImplementationName>."""
    raise NotImplementedError


@hookspec
def chronocas_features() -> Iterable["FeatureFunction"]:
    """Feature functions, which descriptors list by name."""
    raise NotImplementedError


@hookspec
def chronocas_formats() -> Iterable["Format"]:
    """Ways to read notes or write results."""
    raise NotImplementedError
