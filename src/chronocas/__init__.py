"""Turn clinical notes into dated patient timelines."""

from chronocas.api import Engine, load
from chronocas.engine.errors import ChronocasError
from chronocas.engine.hooks import hookimpl
from chronocas.engine.notes import Note

__all__ = ["ChronocasError", "Engine", "Note", "hookimpl", "load"]
