"""The words around a phrase: what stands beside it, and whether its clause looks back or ahead."""

import re
from dataclasses import dataclass
from functools import cache

from chronocas.annotators.times.meanings import Lean
from chronocas.annotators.times.vocabulary import MONTH, WEEKDAY, compiled

BREAK = "¶"  # In folded text, a gap that no phrase crosses.
_NEAR, _CLAUSE = 48, 200  # Characters.

_PLAIN = {"İ": "i", "’": "'", "‘": "'", "×": "x", "\u200b": " ", "\ufeff": " ", "\u2028": "\n", "\x85": "\n"}
_PLAIN |= dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("\xa0\u2007\u2009\u202f", " ")
_UNUSUAL = re.compile(f"[{''.join(_PLAIN)}]")
# A blank line, a column gap, or a line that starts an item or a sentence. A line that was only wrapped is none.
_BREAK = re.compile(
    rf"\n[ \t]*+(?:\n\s*+|(?=[-*•#]|\d\d?[.)] |[A-Z][A-Za-z /]{{0,30}}:|(?!(?i:{MONTH}|{WEEKDAY})\b)[A-Z][a-z]))"
    r"|\f\s*+|\t[ \t]*+|    ++(?!\n)"
)
_CLAUSE_END = re.compile(rf"{BREAK}|;|[.!?](?<!\b[a-z]\.)(?<!\b[dm]r\.)(?<!\bm[r]s\.)(?<!\bms\.)(?<!\bvs\.)(?:\s|$)")

_PAST = (
    r"was|were|had|did|s/p|since|ago|underwent|began|became|came|went|took|fell|saw|got|gave|felt|ran|grew|a?woke|broke"
    r"|lost|spent|ate|brought|sent|threw|quit|born|lmp|last|wore|cut|told|made|met|kept|drove|rose|struck|slept|thought|said|stood"
)
_PARTICIPLE = r"found|seen|done|given|drawn|taken|begun|(?!need|bleed|feed|proceed|red\b|bed\b|med\b)[a-z]{2,}ed"
_FUTURE = (
    r"will|shall|ll|should|must|(?:re)?schedul\w+|plan(?:s|ned|ning)?|due(?! to (?!go|have|start|be|see|return|undergo))|upcoming|booked(?: \w+)? for|(?:listed|pencill?ed)(?: \w+)? (?:for|in)"
    r"|tentativ\w+|(?:is|are|am|going|has|needs?|agreed|advised|instructed|like|wants?|hopes?) to|set (?:up )?for"
    r"|anticipat\w+|expect\w*|await\w*|(?:arranged|requested|ordered) for|rtc|ed[dc]|please|looking at|is coming"
    r"|(?<=,\s)to (?:start|begin|be)|(?:have|has) (?:arranged|ordered|requested)"
)
# These look ahead only in a clause that does not look back.
_ORDER = (
    r"to (?:be|see|return|start|begin|follow|complete|finish|end|continue|come|have)|appointment|appt|f/u|return|next"
    r"|follow[\s-]?up(?= (?:with|in|on|at)\b|:)|recheck|repeat|continue|resume|hold|stop|start|begin|call|come|pending"
    r"|recommend\w*|suggest|may|can|expires?|target|goal|npo|starts|begins|ends|stops|finishes|sees|meeting|if|discharge|eval"
)
_TENSE = compiled(rf"\b(?:(?P<future>{_FUTURE})|(?P<order>{_ORDER})|(?P<past>{_PAST})|{_PARTICIPLE})\b")
_STILL_AHEAD = compiled(r"\b(?:be|get|have it|have them|has not|have not)(?: \w+ly)? $")


def fold(text: str) -> str:
    """The text that rules read: the same length, in lower case, with plain marks and with BREAK at hard breaks."""
    if not text.isascii():
        text = _UNUSUAL.sub(lambda match: _PLAIN[match[0]], text)
    text = text.replace("\r\n", " \n").replace("\r", "\n")
    return _BREAK.sub(lambda match: BREAK * len(match[0]), text).lower()


@cache
def _ending(pattern: str) -> re.Pattern[str]:
    return compiled(rf"(?<![a-z])(?:{pattern})\s*\Z")


@cache
def _starting(pattern: str) -> re.Pattern[str]:
    return compiled(rf"\s*(?:{pattern})(?:(?<![a-z])|(?![a-z]))")


@cache
def words_pattern(pattern: str) -> re.Pattern[str]:
    return compiled(rf"\b(?:{pattern})\b")


@dataclass(slots=True)
class Place:
    """A stretch of a note. The methods take patterns, which match whole words of the folded text."""

    original: str
    folded: str
    begin: int
    end: int

    @property
    def text(self) -> str:
        return self.folded[self.begin : self.end]

    @property
    def as_typed(self) -> str:
        return self.original[self.begin : self.end]

    def follows(self, pattern: str, reach: int = _NEAR) -> re.Match[str] | None:
        return _ending(pattern).search(self.folded, max(0, self.begin - reach), self.begin)

    def precedes(self, pattern: str) -> re.Match[str] | None:
        return _starting(pattern).match(self.folded, self.end, self.end + _CLAUSE)

    def opens_line(self) -> bool:
        lead = self.folded[max(0, self.begin - 8) : self.begin].rstrip(" -*•#")
        return not lead or lead[-1] in (BREAK, "\n")

    def clause_begin(self) -> int:
        start = max(0, self.begin - _CLAUSE)
        return max((end.end() for end in _CLAUSE_END.finditer(self.folded, start, self.begin)), default=start)

    def clause_end(self) -> int:
        end = _CLAUSE_END.search(self.folded, self.end, self.end + _CLAUSE)
        return end.start() if end else min(self.end + _CLAUSE, len(self.folded))

    def clause_has(self, pattern: str) -> bool:
        return bool(words_pattern(pattern).search(self.folded, self.clause_begin(), self.clause_end()))

    def tense(self) -> Lean | None:
        """By the nearest telling verb before it in its clause, or else by weaker signs on either side."""
        if self.follows("since", 8):
            return Lean.PAST
        before = list(_TENSE.finditer(self.folded, self.clause_begin(), self.begin))
        # A participle may be only an adjective ("a skilled facility"), so it leads only just before the phrase.
        telling = [
            cue
            for cue in before
            if cue.lastgroup in ("past", "future") or (not cue.lastgroup and self.begin - cue.end() < 8)
        ]
        if telling := telling or [cue for cue in before if not cue.lastgroup]:
            return self._lean(telling[-1])
        after = _TENSE.search(self.folded, self.end, self.clause_end())
        if after and (after.lastgroup == "future" or (after.lastgroup != "order" and not before)):
            return self._lean(after)
        return Lean.FUTURE if before and not self.follows("from", 6) else None

    def _lean(self, cue: re.Match[str]) -> Lean:
        is_ahead = cue["future"] or _STILL_AHEAD.search(self.folded, max(0, cue.start() - 24), cue.start())
        return Lean.FUTURE if is_ahead else Lean.PAST

    def shares_paragraph(self, later: "Place") -> bool:
        return BREAK not in self.folded[self.end : later.begin]
