"""Checking the events, times and links that come in XMI, where people have edited them by hand."""

import logging

from cassis import Cas

from chronocas.engine.conversion import EVENT_FEATURES, TIME_FEATURES
from chronocas.engine.errors import ChronocasError
from chronocas.engine.records import allowed_instead
from chronocas.typesystem.names import EVENT, LINK, TIMEX

log = logging.getLogger(__name__)

_FEATURES = {EVENT: EVENT_FEATURES, TIMEX: TIME_FEATURES, LINK: {"relation": "relType", "confidence": "confidence"}}


def check_findings(cas: Cas, name: str) -> None:
    """A value that we do not know is refused: with the polarity "neg", an event would pass for one that happened."""
    _drop_slips(cas, name)
    for type_name, features in _FEATURES.items():
        found = cas.select(type_name)
        for field, feature in features.items():
            for value, annotation in {getattr(each, feature): each for each in found}.items():
                if value is not None and (allowed := allowed_instead(field, value)):
                    place = f"the {annotation.type.short_name} at {annotation.begin} to {annotation.end}"
                    raise ChronocasError("bad-label", f"In {name}, the {feature} of {place} must be {allowed}.")


def _drop_slips(cas: Cas, name: str) -> None:
    """A stray click leaves a span with no text, or a link with no type."""
    slips = [mention for mention in (*cas.select(EVENT), *cas.select(TIMEX)) if mention.begin == mention.end]
    gone = {id(None), *map(id, slips)}
    slips += [k for k in cas.select(LINK) if not k.relType or id(k.Governor) in gone or id(k.Dependent) in gone]
    for slip in slips:
        log.warning("%s: left out the incomplete %s at %d.", name, slip.type.short_name, slip.begin)
        cas.remove(slip)
