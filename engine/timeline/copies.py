"""Finding text that was copied forward from a patient's earlier notes."""

import re
from collections.abc import Iterator
from itertools import groupby

from chronocas.engine.notes import Note
from chronocas.engine.timeline.mentions import Mention
from chronocas.engine.timeline.sentences import Sentences

_EDGES = " .!?;:-*•#"
_LONG_SENTENCE = 8  # Words. Nobody types as many again, letter for letter.
_LONG_PASSAGE = 20
_WINDOW = 10
_CALENDAR = re.compile(r"\d[/.-]\d|\b(?:19|20)\d\d\b|(?i:\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))")
# What happens once is not a daily routine, however briefly it is put.
_ONCE = re.compile(
    r"\b(?:start|stopp|initiat|discontinu|develop|admitt|present|plac|insert|remov|diagnos|transferr|discharg|notic"
    r"|intubat|extubat|switch|schedul)ed\b|\b(?:began|begun|underwent|fell|new|onset|since|ago|s/p)\b|ectomy\b"
)


class CopyFinder:
    """Is shown a patient's notes in date order, and remembers where each sentence and mention first stood."""

    def __init__(self) -> None:
        self._first_holder: dict[str, Note] = {}
        # By the words around a mention and its own, and then by the phrase that dates it.
        self._originals: dict[tuple[str, str, int], dict[str | None, Mention]] = {}

    def mark_copies(self, note: Note, mentions: list[Mention]) -> None:
        """Give each copied mention its `original`."""
        sentences = Sentences(note.text)
        texts = [_plain(note.text[begin:end]) for begin, end in sentences]
        pasted = set(self._pasted(texts))
        for number, group in groupby(mentions, lambda mention: sentences.number(mention.event.begin)):
            sentence, (begin, end) = texts[number], sentences.span(number)
            holder = self._first_holder.get(sentence)
            repeats: dict[str, int] = {}
            for mention in group:
                head = mention.words[-1]  # The tagger may draw the copy's span a little differently.
                repeats[head] = repeats.get(head, 0) + 1
                points_back = _points_back(mention)
                is_copy = holder is not None and (number in pasted or points_back or not _is_routine(sentence))
                self._look_up(mention, (sentence, head, repeats[head]), is_copy, begin, end)
                if points_back and mention.original is None:
                    for window in _windows(mention, begin, end):
                        self._look_up(mention, (window, " ".join(mention.words), 0), True, begin, end)
                if is_copy and holder and mention.original is None and _depends_on_the_day(mention, holder, begin, end):
                    mention.date = mention.earliest = mention.basis = None
        for sentence in texts:
            self._first_holder.setdefault(sentence, note)

    def _look_up(self, mention: Mention, key: tuple[str, str, int], is_copy: bool, begin: int, end: int) -> None:
        originals = self._originals.setdefault(key, {})
        time = mention.time
        phrase = _plain(mention.note.text[time.begin : time.end]) if time else None
        if is_copy and originals and mention.original is None:
            original = originals.get(phrase)
            # The same report under another day's heading is another event.
            if original is None and (time is None or begin <= time.begin < end):
                original = next(iter(originals.values()))
            if original and original.note is not mention.note:
                mention.original = original.original or original
        if not is_copy or phrase not in originals:
            originals[phrase] = mention

    def _pasted(self, sentences: list[str]) -> Iterator[int]:
        """The sentences in the midst of a long passage that has been seen before, however short they are."""
        for seen, group in groupby(range(len(sentences)), lambda number: sentences[number] in self._first_holder):
            run = list(group)
            if seen and sum(sentences[number].count(" ") + 1 for number in run) >= _LONG_PASSAGE:
                written = [number for number in run if sentences[number]]
                yield from written if len(run) == len(sentences) else written[1:-1]


def _plain(text: str) -> str:
    """Without what pasting changes: case, spacing and bullets."""
    return " ".join(text.lower().split()).strip(_EDGES)


def _points_back(mention: Mention) -> bool:
    return bool(mention.time and mention.date and mention.date < (mention.note.note_date or ""))


def _is_routine(sentence: str) -> bool:
    """A short line that may well be written anew each day, such as "CBC today"."""
    return sentence.count(" ") + 1 < _LONG_SENTENCE and not _ONCE.search(sentence)


def _windows(mention: Mention, begin: int, end: int) -> Iterator[str]:
    """The words that lead up to an event and its time, and those from there on. One survives an edit at an end."""
    event, time, text = mention.event, mention.time, mention.note.text
    if time is None or not begin <= time.begin < end or abs(time.begin - event.begin) > 200:
        return
    first, last = min(event.begin, time.begin), max(event.end, time.end)
    core = text[first:last].split()
    spare = max(_WINDOW - len(core), 2)
    leading = [*text[max(begin, first - 200) : first].split()[-spare:], *core]
    trailing = [*core, *text[last : min(end, last + 200)].split()[:spare]]
    for words in (leading, trailing):
        window = _plain(" ".join(words))
        if len(words) >= _WINDOW or _ONCE.search(window):
            yield window


def _depends_on_the_day(mention: Mention, holder: Note, begin: int, end: int) -> bool:
    """Whether a copy's date was counted from the wrong note. With no original to correct it, it must go."""
    if not mention.date or holder.note_date == mention.note.note_date:
        return False
    time = mention.time
    if time is None:
        return True
    return begin <= time.begin < end and not _CALENDAR.search(mention.note.text[time.begin : time.end])
