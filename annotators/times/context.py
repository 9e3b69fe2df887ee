"""The words around a phrase: what stands beside it, and whether its clause looks back or ahead."""

import re
from dataclasses import dataclass
from functools import cache

from chronocas.annotators.times.calendar import Moment
from chronocas.annotators.times.meanings import Lean
from chronocas.annotators.times.vocabulary import MONTH, WEEKDAY, compiled

BREAK = "¶"  # In folded text, a gap that no phrase crosses.
_NEAR, _CLAUSE = 48, 200  # Characters.

_PLAIN = {"İ": "i", "’": "'", "‘": "'", "×": "x", "⁄": "/", "\u200b": " ", "\ufeff": " ", "\u2028": "\n", "\x85": "\n"}
_PLAIN |= dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("\xa0\u2007\u2009\u202f", " ")
_UNUSUAL = re.compile(f"[{''.join(_PLAIN)}]")
# A blank line, a column gap, or a line that starts an item or a sentence. A line that was only wrapped is none.
_BREAK = re.compile(
    rf"\n[ \t]*+(?:\n\s*+|(?=[-*•#]|\d\d?[.)] |[A-Z][A-Za-z /]{{0,30}}:|(?!(?i:{MONTH}|{WEEKDAY})\b)[A-Z][a-z]))"
    r"|\f\s*+|\t[ \t]*+|    (?:(?<![\n ]    ) *+(?!\n)| *+(?![\na-z]))"
)
# What is left of HTML and Markdown, and the NULs of a database export.
_TAG_END = r'(?: [a-z]+="[^<>]{0,80})? ?/?>'
_MARKUP = re.compile(
    rf"</?(?:(?P<block>br|p|div|li|[uo]l|t[dhr]|h\d)|[biu]|em|strong|span|font){_TAG_END}|&nbsp;|&#160;|\*\*|\x00"
)
_CLAUSE_END = re.compile(rf"{BREAK}|;|[.!?](?<!\b[a-z]\.)(?<!\b[dm]r\.)(?<!\bm[r]s\.)(?<!\bms\.)(?<!\bvs\.)(?:\s|$)")

_PAST = (
    r"was|were|had|did|s/p|since|ago|underwent|began|became|came|went|took|fell|saw|got|gave|felt|ran|grew|a?woke"
    r"|broke|lost|spent|ate|brought|sent|threw|quit|born|lmp|last(?! (?:day|dose) (?:\w+ ){0,2}(?:is|will))|wore|cut"
    r"|told(?! to)|made|met|kept|drove|rose|struck|slept|thought|said|stood|missed \w+ \w+ (?:\w+ ){0,2}scheduled"
)
_PARTICIPLE = r"found|seen|done|given|drawn|taken|begun|(?!need|bleed|feed|proceed|red\b|bed\b|med\b)[a-z]{2,}ed"
_FUTURE = (
    r"will|shall|ll|should|must|(?:re)?schedul\w+|plan(?:s|ned|ning)?(?!:)|upcoming|tentativ\w+|set (?:up )?for"
    r"|due(?! to (?!go|have|start|be|see|return|undergo))|booked(?: \w+)? for|(?:listed|pencill?ed)(?: \w+)? (?:for|in)"
    r"|(?:is|are|am|going|has|needs?|agreed|advised|instructed|told|asked|like|wants?|hopes?|intends) to"
    r"|anticipat\w+|expect\w*|await\w*|(?:arranged|requested|ordered|made) for|rtc|ed[dc]|please|looking at"
    r"|(?<=,\s)to (?:start|begin|be)|(?:have|has) (?:arranged|ordered|requested)|(?:postponed|deferred) (?:to|until)"
    r"|(?:been|is) (?:moved|pushed|brought)(?: up| back| forward)? to(?=\s*\Z)"
    r"|(?:is|are) (?:coming|flying|leaving|moving|travell?ing|retiring|getting married)"
    r"|retires|s?he leaves|graduates|continues (?:through|until)"
)
# These look ahead only in a clause that does not look back.
_ORDER = (
    r"to (?:be|see|return|start|begin|follow|complete|finish|end|continue|come|have)|appointment|appt|f/u|return|next"
    r"|follow[\s-]?up(?= (?:with|in|on|at)\b|:)|recheck|repeat|continue|resume|hold|stop|start|begin|call|come|pending"
    r"|recommend\w*|suggest|can|expires?|target|goal|npo|starts|begins|ends|stops|finishes|sees|meeting|if"
    r"|discharge|eval|restart|remove|obtain|avoid|(?<![a-z]\s)(?:check|take|complete|finish|give|send|see|keep)|plan"
    r"|(?<!in\s)(?<!\d\s)(?<!of\s)(?<!since\s)(?<!last\s)may(?= [a-z])"
)
_TENSE = rf"(?P<future>{_FUTURE})|(?P<order>{_ORDER})|(?P<past>{_PAST})|{_PARTICIPLE}"
_STILL_AHEAD = r"(?:be|get|have it|have them|if(?: \w+){1,3} ha(?:s|ve) not)(?: \w+ly)?"
_RESULT = r"negative|positive|(?:ab)?normal|unremarkable|growing|ngtd|no growth"
# What has a result, or is told of in the past, is over, whatever the clause began with: "Repeat CT on Monday showed".
_OVER = (
    r"(?:'s \w+|,? (?:i|we|s?he)(?: also)?)? ?(?:show(?:ed|s)|reveal(?:ed|s)|grew|demonstrated|confirmed|found"
    rf"|came back|(?:(?:is|are|was|were|remains?|still) )*(?:{_RESULT})"
    r"|ha(?:s|ve) (?:not )?(?:resolved|recurred|improved))"
)
_LOOKS_BACK = (
    rf"since|(?:{_RESULT})(?: (?!in\b|by\b|until)\w+){{0,2}}(?: on)?|(?:well|better|stable) after(?: \w+){{1,4}}"
)
_LOOKED_UP = r"cultures?|[bu]?cx|results?|labs?|levels?|biopsy|pathology|ct|mri|echo|scan|films?|x-?rays?|report"
_OTHER_CLAUSE = "once|if|unless|so that|sooner|and (?:needs?|wants?|is|has|should)"


def fold(text: str) -> str:
    """The text that rules read: the same length, in lower case, with plain marks, no markup and BREAK at breaks."""
    if not text.isascii():
        text = _UNUSUAL.sub(lambda match: _PLAIN[match[0]], text)
    text = text.replace("\r\n", " \n").replace("\r", "\n")
    text = _BREAK.sub(lambda match: BREAK * len(match[0]), text).lower()
    return _MARKUP.sub(lambda match: (BREAK if match["block"] else " ") * len(match[0]), text)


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
    note_date: Moment | None = None  # From the metadata.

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

    def near(self, pattern: str, reach: int) -> bool:
        return bool(compiled(pattern).search(self.folded, max(0, self.begin - reach), self.end + reach))

    def opens_line(self) -> bool:
        lead = self.folded[max(0, self.begin - 8) : self.begin].rstrip(" -*•#[")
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
        if self.follows(_LOOKS_BACK) or (self.precedes(_OVER) and not self.follows("for", 6)):
            return Lean.PAST
        before = list(words_pattern(_TENSE).finditer(self.folded, self.clause_begin(), self.begin))
        # A participle may be only an adjective ("a skilled facility"), so it leads only just before the phrase.
        telling = [
            cue
            for cue in before
            if cue.lastgroup in ("past", "future") or (not cue.lastgroup and self.begin - cue.end() < 8)
        ]
        if telling := telling or [cue for cue in before if not cue.lastgroup]:
            return self._lean(telling[-1])
        end = self.clause_end()
        other_clause = words_pattern(_OTHER_CLAUSE).search(self.folded, self.end, end)
        after = words_pattern(_TENSE).search(self.folded, self.end, other_clause.start() if other_clause else end)
        if after and (after.lastgroup == "future" or (after.lastgroup != "order" and not before)):
            return self._lean(after)
        if self.follows(f"(?:{_LOOKED_UP}) from|as of") or (self.precedes("'s") and self.clause_has(_LOOKED_UP)):
            return Lean.PAST
        is_ordered = (before or self.precedes(rf",? ?then (?:{_ORDER})")) and not self.follows("from", 6)
        runs_on = self.follows("until|till|through|thru|returns(?: on| in)?", 12) and not self.follows(
            r"from [\w\s/,]+", 32
        )
        return Lean.FUTURE if is_ordered or runs_on else None

    def _lean(self, cue: re.Match[str]) -> Lean:
        is_ahead = cue["future"] or _ending(_STILL_AHEAD).search(self.folded, max(0, cue.start() - 40), cue.start())
        return Lean.FUTURE if is_ahead else Lean.PAST

    def shares_paragraph(self, later: "Place") -> bool:
        return BREAK not in self.folded[self.end : later.begin]
