"""A snapshot of a CAS, so that features and inner loops never query it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator, Set
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from cassis import Cas

from chronocas.engine.column import Column, Indices
from chronocas.typesystem.access import Annotation, select
from chronocas.typesystem.names import SENTENCE, TOKEN

if TYPE_CHECKING:
    from chronocas.engine.features import Feature

T = TypeVar("T")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f]")  # Web pages and word processors put these for plain spaces.
_LONE_RETURN = re.compile(r"\r(?!\n)")  # HL7 messages end lines so.
_LAYOUT = frozenset({TOKEN, SENTENCE})
_shared: ContextVar["Document | None"] = ContextVar("document", default=None)


class Layout:
    """Where the tokens and sentences are. Positions count tokens; offsets count characters."""

    def __init__(self, cas: Cas) -> None:
        text = cas.sofa_string
        self.tokens = select(cas, TOKEN)
        self.begins: list[int] = [token.begin for token in self.tokens]
        self.ends: list[int] = [token.end for token in self.tokens]
        self.words = [text[begin:end] for begin, end in zip(self.begins, self.ends, strict=True)]
        # Only the starts are used, so each token is in one sentence even when the input's sentences leave gaps.
        starts = {bisect_left(self.begins, sentence.begin) for sentence in cas.select(SENTENCE)}
        self.sentences = [range(*ends) for ends in pairwise(sorted({0, *starts, len(self.tokens)}))]
        self.sentence_numbers = np.repeat(np.arange(len(self.sentences)), [len(s) for s in self.sentences])
        self._neighbours: dict[int, Indices] = {}

    def positions(self, begin: int, end: int) -> range:
        """The tokens that overlap these offsets."""
        return range(bisect_right(self.ends, begin), bisect_left(self.begins, end))

    def offsets(self, positions: range) -> tuple[int, int]:
        return self.begins[positions[0]], self.ends[positions[-1]]

    def neighbours(self, distance: int) -> Indices:
        """For each token, the position `distance` away, or -1 when that is outside its sentence."""
        if distance not in self._neighbours:
            others = np.arange(len(self.tokens)) + distance
            in_note = (others >= 0) & (others < len(self.tokens))
            in_sentence = self.sentence_numbers.take(others, mode="clip") == self.sentence_numbers
            self._neighbours[distance] = np.where(in_note & in_sentence, others, -1)
        return self._neighbours[distance]


class Document:
    """What has been read or computed from one CAS. A pipeline's annotators share one, and so share the work."""

    def __init__(self, cas: Cas) -> None:
        self.cas = cas
        self.text: str = _LONE_RETURN.sub("\n", _ODD_SPACE.sub(" ", cas.sofa_string))  # Offsets are unchanged.
        self._values: dict[Hashable, Any] = {}
        self._reads: dict[Hashable, Set[str]] = {}

    @classmethod
    def of(cls, cas: Cas) -> "Document":
        """The running pipeline's snapshot of this CAS, or else a new one."""
        shared = _shared.get()
        return shared if shared is not None and shared.cas is cas else cls(cas)

    @contextmanager
    def shared(self) -> Iterator[None]:
        previous = _shared.set(self)
        try:
            yield
        finally:
            _shared.reset(previous)
            # The cached spans point back here, and a cycle would keep the note alive until a full collection.
            self._values.clear()
            self._reads.clear()

    def cached(self, key: Hashable, reads: Set[str], compute: Callable[[], T]) -> T:
        """A value that is kept until an annotator provides one of the types or features that it reads."""
        if key not in self._values:
            self._values[key] = compute()
            self._reads[key] = reads
        value: T = self._values[key]
        return value

    def forget(self, changed: Set[str]) -> None:
        keeps_layout = changed.isdisjoint(_LAYOUT)
        for key in [key for key, reads in self._reads.items() if not (keeps_layout and changed.isdisjoint(reads))]:
            del self._values[key], self._reads[key]

    @property
    def layout(self) -> Layout:
        return self._values.get(Layout) or self.cached(Layout, _LAYOUT, lambda: Layout(self.cas))

    def column(self, feature: "Feature") -> Column:
        """A token feature's values."""
        known: Column | None = self._values.get(feature.name)
        return known or self.cached(feature.name, feature.requires, lambda: feature.extract(self))

    def spans(self, type_name: str) -> list["Span"]:
        """A type's annotations in text order, each placed among the tokens."""
        return self.cached((Span, type_name), {type_name}, lambda: self._place(select(self.cas, type_name)))

    def _place(self, annotations: list[Annotation]) -> list["Span"]:
        layout = self.layout
        if not layout.tokens:
            return []
        spans = []
        for annotation in annotations:
            positions = layout.positions(annotation.begin, annotation.end)
            # A given span that covers no token takes the nearest one.
            start = min(positions.start, len(layout.tokens) - 1)
            number = int(layout.sentence_numbers[start])
            spans.append(
                Span(self, annotation, start, max(positions.stop, start + 1), layout.sentences[number], number)
            )
        return spans


@dataclass(slots=True, eq=False)
class Span:
    """An annotation over the tokens from `start` up to `stop`, and the sentence in which it starts."""

    document: Document
    annotation: Annotation
    start: int
    stop: int
    sentence: range
    sentence_number: int

    @property
    def text(self) -> str:
        return self.document.text[self.annotation.begin : self.annotation.end]


class Pair:
    """Two spans that might be linked. `left` and `right` are the same two, in text order."""

    __slots__ = ("document", "left", "right", "source", "target")

    def __init__(self, source: Span, target: Span) -> None:
        self.document = source.document
        self.source = source
        self.target = target
        self.left, self.right = (source, target) if source.start <= target.start else (target, source)
