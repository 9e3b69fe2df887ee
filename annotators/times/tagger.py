"""Finding times with a CRF over the rules' candidates."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from cassis import Cas

from chronocas.annotators.learning.tagger import SpanTagger, SpanTaggerConfig, from_tags
from chronocas.engine.document import Document
from chronocas.typesystem.access import add, offsets, select
from chronocas.typesystem.names import TIME_CANDIDATE, TIMEX

_NUMBER_OR_RATE = re.compile(r"\d|/ ?(?:min|h|day)")


class TimeTagger(SpanTagger):
    """Find the boundaries of times with a CRF that sees what the rules matched."""

    span_type = TIMEX
    label_feature = "timexType"
    requires = SpanTagger.requires | {TIME_CANDIDATE}
    provides = frozenset({TIMEX})

    @dataclass(frozen=True, kw_only=True)
    class Config(SpanTaggerConfig):
        snap: bool = False  # Whether a span that overlaps candidates gives way to their exact offsets.
        # With `snap`, the rules whose candidates need the CRF's agreement. The others' are kept, with their kind.
        doubtful_rules: tuple[str, ...] = ()

    def process(self, cas: Cas) -> None:
        if not self.config.snap:
            super().process(cas)
            return
        document = Document.of(cas)
        layout = document.layout
        candidates = select(cas, TIME_CANDIDATE)
        begins, ends = [found.begin for found in candidates], [found.end for found in candidates]
        kinds = {offsets(found): found.kind for found in candidates if found.rule not in self.config.doubtful_rules}
        for positions, _ in from_tags(self.tag(document), layout.sentences):
            begin, end = layout.offsets(positions)
            overlapping = candidates[bisect_right(ends, begin) : bisect_left(begins, end)]
            for found in overlapping:
                kinds.setdefault(offsets(found), None)
            # A number or a rate that the rules passed over is a look-alike: "77 per minute", "liters/minute".
            if not overlapping and not _NUMBER_OR_RATE.search(document.text, begin, end):
                kinds[begin, end] = None
        for (begin, end), kind in sorted(kinds.items()):
            add(cas, TIMEX, begin, end, timexType=kind)
