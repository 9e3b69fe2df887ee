"""Finding the phrases that negate, hedge or otherwise change the status of events."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from cassis import Cas

from chronocas.annotators.learning.word_features import lower
from chronocas.annotators.text.tokens import token_offsets
from chronocas.engine.document import Document
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.rule_tables import read_rule_table
from chronocas.typesystem.access import add
from chronocas.typesystem.names import SENTENCE, STATUS_CUE, TOKEN

STATUSES = ("NEG", "POSSIBLE", "CONDITIONAL", "PROPOSED", "OTHER", "HISTORY", "STOP", "NONE")
DIRECTIONS = ("forward", "backward", "both")
_LOWER = lower()


class StatusCues:
    """Mark cues from a table, longest first, so that "no change" hides "no". The classifiers judge their scope."""

    requires = frozenset({TOKEN, SENTENCE})
    provides = frozenset({STATUS_CUE})

    @dataclass(frozen=True)
    class Config:
        cues: Path
        site_cues: Path | None = None  # More rows, which win over the others.

    def __init__(self, config: Config) -> None:
        self._cues = _read_cues(config.cues) | (_read_cues(config.site_cues) if config.site_cues else {})
        lengths = defaultdict(set)
        for words in self._cues:
            lengths[words[0]].add(len(words))
        self._lengths = {word: sorted(found, reverse=True) for word, found in lengths.items()}

    def process(self, cas: Cas) -> None:
        document = Document.of(cas)
        layout, words = document.layout, document.column(_LOWER).per_token
        for sentence in layout.sentences:
            free = sentence.start
            for start in [position for position in sentence if words[position] in self._lengths]:
                for stop in (start + length for length in self._lengths[words[start]]):
                    if free <= start and stop <= sentence.stop and (cue := self._cues.get(tuple(words[start:stop]))):
                        free = stop
                        if cue[0] != "NONE":
                            add(
                                cas,
                                STATUS_CUE,
                                layout.begins[start],
                                layout.ends[stop - 1],
                                status=cue[0],
                                direction=cue[1],
                            )


def _read_cues(path: Path) -> dict[tuple[str, ...], tuple[str, str]]:
    cues = {}
    for line, (status, direction, phrases) in read_rule_table(path, ("a status", "a direction", "its phrases")):
        status, direction = status.upper(), direction.lower()
        for value, choices in ((status, STATUSES), (direction, DIRECTIONS)):
            if value not in choices:
                raise ChronocasError("bad-table", f'{path} line {line} has "{value}". {suggest(value, choices)}')
        for phrase in phrases.lower().split("|"):
            if words := tuple(phrase[begin:end] for begin, end in token_offsets(phrase)):
                cues[words] = status, direction
    return cues
