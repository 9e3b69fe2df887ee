"""Shorthands for running the time annotators in tests."""

import re

from building import engine

from chronocas.engine.conversion import to_cas
from chronocas.engine.notes import Note
from chronocas.typesystem.access import select
from chronocas.typesystem.names import TIMEX


def annotated(text, date=None, **fields):
    pipeline = engine("chronocas.descriptors.TimesAlone")
    return pipeline.process(to_cas(Note("n", text, note_date=date, **fields), pipeline.typesystem))


def values(text, date=None, **fields):
    """Each time's text and value."""
    return [(time.get_covered_text(), time.value) for time in select(annotated(text, date, **fields), TIMEX)]


def relabelled(marked, date):
    """Text in which each "[phrase|value]" holds what was found there: "?" if it is unresolved, and "-" if no time."""
    mark = re.compile(r"\[([^][|]+)\|([^][|]+)\]")
    times = select(annotated(mark.sub(r"\1", marked), date), TIMEX)

    def found(match):
        begin = len(mark.sub(r"\1", marked[: match.start()]))
        there = [time.value or "?" for time in times if time.begin < begin + len(match[1]) and time.end > begin]
        return f"[{match[1]}|{'+'.join(there) or '-'}]"

    return mark.sub(found, marked)
