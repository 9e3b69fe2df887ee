"""Features of times, and those of the i2b2 paper's Table 2 that the shared ones do not cover."""

import re
from collections.abc import Iterable

from chronocas.annotators.learning.token_features import pos
from chronocas.annotators.times.anchors import note_anchors
from chronocas.annotators.times.calendar import Moment
from chronocas.annotators.times.meanings import Anchor, Named, Recurring, is_dated, kind_of, root
from chronocas.annotators.times.resolver import Resolution
from chronocas.annotators.times.vocabulary import MONTH
from chronocas.engine.column import Column
from chronocas.engine.document import Document, Span
from chronocas.engine.features import span_feature, token_feature
from chronocas.typesystem.names import POS, TIMEX

_POS = pos()
_VALUE = {TIMEX, f"{TIMEX}:value"}
_QUANTITIES = {
    "deidentified": r"\[\*\*[^][\n]{0,60}\*\*\]|\*\*[A-Z]+(?:\[[^][\n]{0,60}\])?|\b(?-i:X{3,}|XYZ|ABCD?)\b",
    "age": r"\d{1,3}[ -]?(?:(?:years?|months?|weeks?|days?|yrs?)[ -](?:old|of age)|y/?o[mf]?|y\.o\.?)(?!\w)",
    "date": rf"\d{{1,4}}[/-]\d\d?[/-]\d{{1,4}}\b|\d\d?/\d\d?\b(?!/)|{MONTH}\.? \d\d?(?:, \d{{4}})?\b",
    "time": r"\d\d?:\d\d(?: ?[ap]\.?m\b\.?)?|\d\d? ?[ap]\.?m\b\.?",
    "percent": r"\d{1,3}(?:\.\d{1,3})? ?(?:%|percent\b)",
    "dosage": r"\d{1,6}(?:\.\d{1,4})? ?(?:mg|mcg|g|units?|meq|ml|cc|iu|tab(?:let)?s?|puffs?)\b(?!/[dm]?l)",
    "measurement": r"\d{1,6}(?:\.\d{1,4})? ?(?:[cm]m|mmhg|kg|lbs?|bpm|degrees|[a-z]{1,4}/[dm]?l)\b|\d{2,3}/\d{2,3}\b",
    "icd9": r"(?:\d{3}|v\d\d|e\d{3})\.\d\d?\b",
    "list": r"(?<![^\n])\d\d?[.)](?= )",
}
_QUANTITY = re.compile(
    r"(?<![\w./])(?:" + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _QUANTITIES.items()) + ")",
    re.IGNORECASE,
)


@token_feature()
def quantity(document: Document) -> Column:
    """The paper's nine quantitative patterns, as B, I and O tags: "40 mg" gives "B-dosage" and "I-dosage"."""
    layout = document.layout
    tags = ["O"] * len(layout.tokens)
    for match in _QUANTITY.finditer(document.text):
        if covered := layout.positions(*match.span()):
            tags[covered.start : covered.stop] = [f"B-{match.lastgroup}"] + [f"I-{match.lastgroup}"] * (
                len(covered) - 1
            )
    return Column.of(tags)


@span_feature()
def has_uppercase(span: Span) -> Iterable[str]:
    return (str(span.text != span.text.lower()),)


@span_feature({POS, f"{POS}:PosValue"})
def pos_trigrams(span: Span) -> Iterable[str]:
    """Each three tags in a row, with verbs as themselves. A shorter span gives all of its tags."""
    tags, words = span.document.column(_POS).per_token, span.document.layout.words
    items = [words[at].lower() if tags[at].startswith("VB") else tags[at] for at in range(span.start, span.stop)]
    return [" ".join(items[first : first + 3]) for first in range(max(1, len(items) - 2))]


@span_feature(_VALUE)
def time_meaning(span: Span) -> Iterable[str]:
    """What a time counts from: "absolute", "yearless", "note", "narrative", "admission"... Empty for an event."""
    mention = Resolution.of(span.document).by_annotation.get(id(span.annotation))
    if mention is None:
        return ()
    if not is_dated(mention.meaning):
        return (kind_of(mention.meaning).lower(),)
    anchor = root(mention.meaning)
    if anchor is Anchor.NOTE and isinstance(mention.meaning, Recurring):
        return ("yearless",)
    return ("absolute" if anchor is None else "event" if isinstance(anchor, Named) else anchor.name.lower(),)


@span_feature(_VALUE)
def time_to_note(span: Span) -> Iterable[str]:
    """ "past", "same", "future" or "unresolved". A month or year that holds the note's date is "around"."""
    if span.annotation.type.name != TIMEX:
        return ()
    moment, note = Moment.parse(span.annotation.value), Moment.parse(note_anchors(span.document).note)
    if not moment or not note:
        return ("unresolved",)
    gap = moment.days_after(note)
    return ("past" if gap < 0 else "future" if gap > 0 else "same" if moment.grain >= note.grain else "around",)
