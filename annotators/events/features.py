"""Features of events: the cues whose scope may reach them, and their clause."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from chronocas.annotators.learning.clause_features import OUTLINE_NEEDS, condensed, noun_outline, outline
from chronocas.annotators.learning.token_features import pos
from chronocas.annotators.learning.word_features import lower
from chronocas.engine.document import Document, Span
from chronocas.engine.features import span_feature
from chronocas.typesystem.names import STATUS_CUE

_LOWER, _POS = lower(), pos()
_CUE_NEEDS = OUTLINE_NEEDS | {STATUS_CUE}


@span_feature(_CUE_NEEDS)
def cue_scopes(span: Span) -> Iterator[str]:
    """Each reaching cue's status and side, alone and with what lies between: "NEG<list" for "no fever or _"."""
    for name, _, gap in _reaching(span):
        yield name
        yield name + _gap_kind(gap)


@span_feature(_CUE_NEEDS)
def cue_gaps(span: Span) -> Iterator[str]:
    """The kinds of token between it and each reaching cue, and how the gap starts and ends."""
    for name, _, gap in _reaching(span):
        short = condensed(gap)
        yield from (name + letter for letter in dict.fromkeys(short))
        yield f"{name}^{short[:2]}"
        yield f"{name}${short[-2:]}"


@span_feature(_CUE_NEEDS)
def cue_words(span: Span) -> Iterator[str]:
    for name, words, gap in _reaching(span):
        yield name + words
        yield f"{name}{words} {_gap_kind(gap)}"


def _reaching(span: Span) -> list[tuple[str, str, str]]:
    """The nearest cue of each status on each side: its status and side, its words, and the outline of the gap."""
    document = span.document
    by_sentence = document.cached(_cues_by_sentence, _CUE_NEEDS, lambda: _cues_by_sentence(document))
    if span.sentence_number not in by_sentence:
        return []
    known: dict[Span, list[tuple[str, str, str]]] = document.cached(_reaching, _CUE_NEEDS, dict)
    if span not in known:
        known[span] = _find_reaching(span, by_sentence[span.sentence_number], noun_outline(document))
    return known[span]


def _find_reaching(span: Span, cues: list[tuple[Span, str]], letters: str) -> list[tuple[str, str, str]]:
    before: dict[str, tuple[str, str]] = {}
    others: dict[str, tuple[str, str]] = {}
    for cue, words in cues:
        status, direction = cue.annotation.status, cue.annotation.direction
        if cue.stop <= span.start:
            if status == "STOP":
                # A scope sometimes runs on ("his sister, who had"), so the classifier still hears of the cue.
                before = {name.rstrip("|") + "|": (words, "") for name in before}
            elif direction != "backward":
                before[f"{status}<"] = words, letters[cue.stop : span.start]
        elif cue.start < span.stop:
            others[f"{status}="] = words, ""
        elif status == "STOP":
            break
        elif direction != "forward":
            others.setdefault(f"{status}>", (words, letters[span.stop : cue.start]))
    return [(name, words, gap) for name, (words, gap) in (before | others).items()]


def _cues_by_sentence(document: Document) -> dict[int, list[tuple[Span, str]]]:
    words = document.column(_LOWER).per_token
    by_sentence = defaultdict(list)
    for cue in document.spans(STATUS_CUE):
        by_sentence[cue.sentence_number].append((cue, " ".join(words[cue.start : cue.stop])))
    return by_sentence


@span_feature(_CUE_NEEDS)
def lead_in(span: Span) -> Iterable[str]:
    """The cues of an earlier sentence that may govern this one: "Call for:" above a list, or "Mother" before "She"."""
    document = span.document
    return document.cached(lead_in, _CUE_NEEDS, lambda: _lead_ins(document))[span.sentence_number]


def _lead_ins(document: Document) -> list[list[str]]:
    by_sentence = document.cached(_cues_by_sentence, _CUE_NEEDS, lambda: _cues_by_sentence(document))
    layout, words = document.layout, document.column(_LOWER).per_token
    lead_ins = []
    heading: list[str] = []
    is_about_other = False
    for number, sentence in enumerate(layout.sentences):
        if (
            sentence.start
            and document.text.count("\n", layout.ends[sentence.start - 1], layout.begins[sentence.start]) > 1
        ):
            heading, is_about_other = [], False
        is_about_other &= words[sentence.start] in ("he", "she", "they", "his", "her")
        lead_ins.append([*heading, "pronoun after OTHER"] if is_about_other else heading)
        cues = [cue for cue, _ in by_sentence.get(number, ())]
        is_about_other |= any(cue.annotation.status == "OTHER" and cue.start <= sentence.start + 2 for cue in cues)
        if words[sentence[-1]] == ":":
            heading = [cue.annotation.status for cue in cues]
    return lead_ins


@lru_cache(20_000)
def _gap_kind(gap: str) -> str:
    letters = set(gap)
    if not letters.isdisjoint("VSW") and not letters.isdisjoint(",&>:"):
        return "clause"
    if "E" not in letters:
        return "near" if letters.isdisjoint(",&:()") else "apart"
    after_last_event = set(gap.rpartition("E")[2])
    return "list" if after_last_event <= set("w,&|o") and letters.isdisjoint("V+:") else "phrase"


@span_feature(OUTLINE_NEEDS)
def outline_before(span: Span, length: int) -> Iterable[str]:
    """The end of its sentence's outline up to it, with ^ for the sentence's start."""
    start = max(span.sentence.start, span.start - 40)
    return (("^" + condensed(outline(span.document)[start : span.start]))[-length:],)


@span_feature(OUTLINE_NEEDS)
def outline_after(span: Span, length: int) -> Iterable[str]:
    return (condensed(outline(span.document)[span.stop : min(span.sentence.stop, span.stop + 20)])[:length],)


@span_feature(OUTLINE_NEEDS)
def verbs(span: Span) -> Iterator[str]:
    """The nearest verb on each side in its sentence, as a word and as a tag."""
    document = span.document
    letters = document.cached(verbs, OUTLINE_NEEDS, lambda: outline(document).replace("v", "V"))
    words, tags = document.column(_LOWER).per_token, document.column(_POS).per_token
    left, right = letters.rfind("V", span.sentence.start, span.start), letters.find("V", span.stop, span.sentence.stop)
    if left >= 0:
        yield from (f"<{words[left]}", f"<{tags[left]}", f"<{words[left - 1] if left else ''} {tags[left]}")
    if right >= 0:
        side = ">" if left < 0 else ">>"
        yield from (side + words[right], side + tags[right])
        yield f"{side}{' '.join(words[right : right + 2])}"
    if left < 0 and right < 0:
        yield "none"
