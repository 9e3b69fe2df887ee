"""Registers the built-in formats, as any plugin would."""

from chronocas.engine.formats import brat, conllu, delimited, fhir, jsonl, marked, omop, parquet, penn, text
from chronocas.engine.formats.anafora.files import ANAFORA
from chronocas.engine.formats.base import Format
from chronocas.engine.formats.ctakes.format import CTAKES
from chronocas.engine.formats.e3c import E3C
from chronocas.engine.formats.i2b2 import I2B2
from chronocas.engine.formats.inception.format import INCEPTION, INCEPTION_SPLIT
from chronocas.engine.formats.xmi.format import XMI
from chronocas.engine.hooks import hookimpl
from chronocas.engine.timeline.site import HTML
from chronocas.engine.timeline.table import TIMELINE


@hookimpl
def chronocas_formats() -> list[Format]:
    return [
        marked.MARKED,
        penn.PENN,
        conllu.CONLLU,
        brat.BRAT,
        ANAFORA,
        E3C,
        I2B2,
        text.TEXT,
        jsonl.JSONL,
        XMI,
        INCEPTION,
        INCEPTION_SPLIT,
        CTAKES,
        fhir.FHIR,
        delimited.CSV,
        parquet.PARQUET,
        omop.OMOP,
        TIMELINE,
        HTML,
    ]
