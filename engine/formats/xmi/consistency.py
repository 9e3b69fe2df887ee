"""The rules that INCEpTION's CAS Doctor applies, and bringing a note into line with them.

They cover our types and DKPro's. Other types pass through as they came, and INCEpTION drops those with no layer.
"""

import logging
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cassis import Cas
from cassis.typesystem import is_annotation

from chronocas.engine.formats.inception.profile import ENTITY
from chronocas.engine.formats.xmi.loading import copy_of
from chronocas.engine.formats.xmi.schema import ANNOTATION, DOCUMENT_ANNOTATION
from chronocas.typesystem.access import BLANK, Annotation, add, default_typesystem, metadata, offsets, select
from chronocas.typesystem.names import DEPENDENCY, EVENT, LEMMA, LINK, POS, SENTENCE, TIMEX, TOKEN

log = logging.getLogger(__name__)

BLANK_EDGE = "begins or ends with a blank"
NO_LENGTH = "has no length"
OUTSIDE = "begins or ends outside every sentence"
OVERLAP = "overlaps the one before it"
LOOSE_END = "lacks an end"
MISPLACED = "does not have its Dependent's offsets"
UNINDEXED = "is referred to, but not indexed"
NO_TOKEN = "belongs to no token"
UNTAGGED = "joins a token that has no part of speech"
SECOND_DOCUMENT = "is a second DocumentAnnotation"

_BLANK = re.compile(f"[{BLANK}]")
_VISIBLE = re.compile(rf"[{BLANK}]*+(.*[^{BLANK}])?", re.DOTALL)


class Violation(NamedTuple):
    annotation: Annotation
    rule: str

    def __str__(self) -> str:
        return f"{self.annotation.type.short_name} at {self.annotation.begin} to {self.annotation.end} {self.rule}"


def violations(cas: Cas) -> list[Violation]:
    annotations = _checked(cas)
    return [
        *_of_edges(cas, annotations),
        *_of_segments(cas),
        *_of_references(cas, annotations),
        *(Violation(extra, SECOND_DOCUMENT) for extra in cas.select(DOCUMENT_ANNOTATION)[1:]),
    ]


def consistent(cas: Cas) -> Cas:
    """The CAS itself if it obeys the rules, or else a repaired copy. Only what came with a note can break them.

    Blank edges are trimmed, and text that lies between the given sentences becomes a sentence. Given tokens that
    overlap, and given dependencies with no tags, have no repair that keeps their meaning, so they stay.
    """
    if not all(cas.typesystem.contains_type(name) for name in (TOKEN, SENTENCE, LINK)) or not violations(cas):
        return cas
    cas = copy_of(cas, cas.typesystem)
    cas.add_all({id(found): found for found, rule in violations(cas) if rule == UNINDEXED}.values())
    _trim(cas, [found for found, rule in violations(cas) if rule in (BLANK_EDGE, NO_LENGTH)])
    for relation in _relations(cas):
        if relation.Governor is None or relation.Dependent is None:
            cas.remove(relation)
        elif is_annotation(relation.Dependent):
            _move(cas, relation, offsets(relation.Dependent))
    if any(rule == OUTSIDE for _, rule in violations(cas)):
        _fill_gaps(cas)
    return cas


def _checked(cas: Cas) -> list[Annotation]:
    ours = default_typesystem()
    names = [t.name for t in ours.get_type(ANNOTATION).children if t.name != DOCUMENT_ANNOTATION] + [ENTITY]
    return [annotation for name in names if cas.typesystem.contains_type(name) for annotation in cas.select(name)]


def _relations(cas: Cas) -> list[Annotation]:
    return [*cas.select(LINK), *cas.select(DEPENDENCY)]


def _of_edges(cas: Cas, annotations: list[Annotation]) -> Iterator[Violation]:
    text = cas.sofa_string or ""
    blanks = set(filter(_BLANK.match, set(text)))
    sentences = cas.select(SENTENCE)
    # INCEpTION makes sentences for a document that has none.
    in_sentence = bytearray([not sentences]) * (len(text) + 1)
    for begin, end in map(offsets, sentences):
        in_sentence[begin : end + 1] = b"\1" * (end + 1 - begin)
    for annotation in annotations:
        begin, end = annotation.begin, annotation.end
        if begin < end and (text[begin] in blanks or text[end - 1] in blanks):
            yield Violation(annotation, BLANK_EDGE)
        elif not (in_sentence[begin] and in_sentence[end]):
            yield Violation(annotation, OUTSIDE)


def _of_segments(cas: Cas) -> Iterator[Violation]:
    for segments in (select(cas, TOKEN), select(cas, SENTENCE)):
        yield from (Violation(segment, NO_LENGTH) for segment in segments if segment.begin == segment.end)
        yield from (Violation(later, OVERLAP) for earlier, later in pairwise(segments) if later.begin < earlier.end)


def _of_references(cas: Cas, annotations: list[Annotation]) -> Iterator[Violation]:
    tokens = cas.select(TOKEN)
    referred = [token.pos for token in tokens] + [token.lemma for token in tokens]
    of_tokens = set(map(id, referred))
    yield from (Violation(a, NO_TOKEN) for a in (*cas.select(POS), *cas.select(LEMMA)) if id(a) not in of_tokens)
    for relation in _relations(cas):
        ends = relation.Governor, relation.Dependent
        referred += ends
        if not all(map(is_annotation, ends)):
            yield Violation(relation, LOOSE_END)
        elif offsets(relation) != offsets(relation.Dependent):
            yield Violation(relation, MISPLACED)
    for dependency in cas.select(DEPENDENCY):
        if any(getattr(end, "pos", None) is None for end in (dependency.Governor, dependency.Dependent)):
            yield Violation(dependency, UNTAGGED)
    if missing := set(map(id, referred)).difference(map(id, annotations), [id(None)]):
        missing.difference_update(map(id, cas.select_all_fs()))
        yield from (Violation(target, UNINDEXED) for target in referred if id(target) in missing)


def _trim(cas: Cas, annotations: list[Annotation]) -> None:
    """What holds nothing but blanks cannot be written, and neither can the references to it."""
    removed = set()
    for annotation in annotations:
        if span := _visible(cas.sofa_string, *offsets(annotation)):
            _move(cas, annotation, span)
            continue
        cas.remove(annotation)
        removed.add(id(annotation))
        if annotation.type.name in (EVENT, TIMEX):
            note, place = metadata(cas).noteId, Violation(annotation, "holds only blanks")
            log.warning("%s: the %s, so the XMI leaves it out.", note, place)
    for owner in (*cas.select(TOKEN), *_relations(cas)):
        for feature in ("pos", "lemma", "Governor", "Dependent"):
            if id(getattr(owner, feature, None)) in removed:
                setattr(owner, feature, None)


def _fill_gaps(cas: Cas) -> None:
    covered, length = 0, len(cas.sofa_string)
    for begin, end in [*map(offsets, select(cas, SENTENCE)), (length, length)]:
        if covered < begin and (span := _visible(cas.sofa_string, covered, begin)):
            add(cas, SENTENCE, *span)
        covered = max(covered, end)


def _visible(text: str, begin: int, end: int) -> tuple[int, int] | None:
    match = _VISIBLE.match(text, begin, end)
    return match.span(1) if match and match[1] else None


def _move(cas: Cas, annotation: Annotation, span: tuple[int, int]) -> None:
    """The index is sorted by offsets, so an annotation leaves it before they change."""
    cas.remove(annotation)
    annotation.begin, annotation.end = span
    cas.add(annotation)
