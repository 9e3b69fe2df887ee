"""Finding events."""

from chronocas.annotators.learning.tagger import SpanTagger
from chronocas.typesystem.names import EVENT


class EventTagger(SpanTagger):
    """Find the boundaries of events with a CRF."""

    span_type = EVENT
    label_feature = "eventType"
    provides = frozenset({EVENT})
