"""Registers the built-in formats, as any plugin would."""

from chronocas.engine.formats import brat, conllu, jsonl, marked, penn, text
from chronocas.engine.formats.base import Format
from chronocas.engine.hooks import hookimpl


@hookimpl
def chronocas_formats() -> list[Format]:
    return [
        marked.MARKED,
        penn.PENN,
        conllu.CONLLU,
        brat.BRAT,
        text.TEXT,
        jsonl.JSONL,
    ]
