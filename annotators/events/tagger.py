"""Finding events."""

from chronocas.annotators.learning.tagger import SpanTagger
from chronocas.engine.document import Document
from chronocas.typesystem.names import EVENT, STATUS_CUE


class EventTagger(SpanTagger):
    """Find the boundaries of events with a CRF."""

    span_type = EVENT
    label_feature = "eventType"
    provides = frozenset({EVENT})

    def tag(self, document: Document) -> list[str]:
        """An event starts after the cue that negates or hedges it, even a site's cue that the CRF has never seen."""
        tags = super().tag(document)
        for cue in document.spans(STATUS_CUE):
            leads = cue.annotation.direction == "forward" and cue.annotation.status in ("NEG", "POSSIBLE")
            if leads and cue.stop < cue.sentence.stop and tags[cue.stop].startswith("I"):
                tags[cue.start : cue.stop + 1] = ["O"] * (cue.stop - cue.start) + ["B" + tags[cue.stop][1:]]
        return tags
