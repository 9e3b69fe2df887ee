"""A cheap annotator that finds "fever" and "cough", and that goes wrong when a note tells it to."""

import ctypes
import faulthandler
import os
import re
import time
from dataclasses import dataclass
from pathlib import Path

from chronocas import hookimpl
from chronocas.typesystem.access import add, mark_layer, metadata
from chronocas.typesystem.names import EVENT


class Toy:
    requires = frozenset()
    provides = frozenset({EVENT})

    @dataclass(frozen=True)
    class Config:
        model: Path

    def __init__(self, config):
        self._words = re.compile("|".join(config.model.read_text().split()))

    def process(self, cas):
        text = cas.sofa_string
        if "RAISE" in text:
            raise ValueError(text)
        if "CRASH" in text:
            faulthandler.disable()  # Or pytest prints a stack for this intended crash.
            ctypes.string_at(0)
        if "EXIT" in text:
            os._exit(3)
        if "HANG" in text:
            re.match("(a+)+$", "a" * 99 + "b")  # It holds the interpreter's lock throughout.
        if "WAIT" in text and (gate := os.environ.get("TOY_GATE")):
            Path(gate).write_text(str(os.getpid()))
            time.sleep(600)
        for found in self._words.finditer(text):
            day = metadata(cas).noteDate
            status = {"polarity": "POS", "modality": "FACTUAL", "experiencer": "PATIENT"}
            add(cas, EVENT, *found.span(), eventType="PROBLEM", date=day, earliest=day, latest=day, **status)
        mark_layer(cas, EVENT)


@hookimpl
def chronocas_annotators():
    return {"toy": Toy}
