"""Registers the built-in formats, as any plugin would."""

from chronocas.engine.formats import brat, jsonl, marked, text
from chronocas.engine.formats.base import Format
from chronocas.engine.hooks import hookimpl


@hookimpl
def chronocas_formats() -> list[Format]:
    return [
        marked.MARKED,
        brat.BRAT,
        text.TEXT,
        jsonl.JSONL,
    ]
