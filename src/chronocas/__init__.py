"""Turn clinical notes into dated patient timelines."""

from chronocas.api import Engine, load
from chronocas.engine.errors import ChronocasError
from chronocas.engine.hooks import hookimpl
from chronocas.engine.notes import Note
from chronocas.engine.timeline.entries import timeline
from chronocas.engine.timeline.pages import page

__all__ = ["ChronocasError", "Engine", "Note", "hookimpl", "load", "page", "timeline"]
