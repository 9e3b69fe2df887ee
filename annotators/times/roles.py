"""Which anchors a date states: "Date of service: 3/16/21" gives the visit, and "admitted on 3/8" the admission."""

import re
from enum import IntEnum
from typing import NamedTuple

from chronocas.annotators.times.context import BREAK, Place, words_pattern
from chronocas.annotators.times.meanings import Anchor, Meaning, root
from chronocas.annotators.times.vocabulary import compiled


class Evidence(IntEnum):
    """From the surest to the least sure."""

    LABEL = 0
    HEADING = 1
    STORY = 2
    HINT = 3


class Role(NamedTuple):
    anchor: Anchor
    evidence: Evidence


_HEAD_OF_NOTE = 250  # Characters.


def _dated(nouns: str) -> str:
    return rf"date(?: ?(?:and|&|/) ?time)? of (?:the )?(?:{nouns})|(?:{nouns}) date(?: ?(?:and|&|/) ?time)?"


_LABELS = {
    Anchor.BIRTH: rf"{_dated('birth')}|birthdate|d\.?o\.?b\.?",
    Anchor.ADMISSION: rf"{_dated('admission|admit|adm')}|date admitted|dates of (?:stay|admission|hospitalization)|doa|adm|admit|(?<![a-z]\s)admission|admitted(?=:)|stay of",
    Anchor.DISCHARGE: rf"{_dated('discharge|disch|d/c|dc|death|transfer|expiration')}|date discharged|dis|disch|discharged?(?=:)|expired(?=:)",
    Anchor.OPERATION: _dated("operation|surgery|procedure|delivery|transplant|op"),
    Anchor.VISIT: _dated(
        r"service|visit|consult\w*|exam\w*|study|encounter|evaluation|clinic|assessment|collection|call|session|test"
    )
    + r"|dos|date seen|date collected|(?:collected|arrival|performed|seen)(?=:)",
    Anchor.NOTE: _dated("note|report|dictation|letter|entry|today's")
    + r"|(?:date )?(?:dictated|signed|written)(?: on)?|reported(?=:)|dd(?=:)|d(?=:)|today is",
}
_LABEL = compiled(
    "(?<![a-z/])(?:"
    + "|".join(f"(?P<{anchor.name}>{labels})" for anchor, labels in _LABELS.items())
    + rf"|(?<![a-z]\s)(?P<DATE>date(?: ?(?:and|&|/) ?time)?))(?: was| is)?[\s:{BREAK}-]*\Z"
)
_STAY_UNTIL = compiled(
    r"(?:dates of (?:stay|admission|hospitalization):?|stay of) [\w\s,/.]{3,20}? ?(?:-|to|through) ?\Z"
)
_NOT_THIS_ONE = (
    r"(?:last|prior|previous|next|expected|anticipated|estimated|planned|target|tentative|projected|original)"
)
OPERATIONS = (
    r"\w{2,}(?:ectom(?:y|ies)|otomy|ostomy|plasty|pexy|rrhaphy|desis)(?! tube| site| bag| care| output)|surgery(?! clinic| service| team| consult)|operation"
    r"|operat(?:ed|ing room|ive repair)|theatre|(?:to|in) the or|transplant(?:ation|ed)?|repair(?:ed)?|resect(?:ion|ed)|bypass|cabg|orif"
    r"|replace(?:ment|d)|fixation|fusion|amputation|excision|c-section|c[a]?esarean|delivery|delivered|whipple|washout|takeback"
    r"|re-?exploration|debridement|nailing|pinning|grafting|revision|reconstruction|decompression|ex-?lap|laparoscopy|turp|turbt"
    r"|[at]a?vr|mvr|t[kh][ar]|lap (?:chole|appy)|evacuation|implantation|clipping|ligation|fundoplication|n?svd"
)
_STORIES = {
    Role(Anchor.ADMISSION, Evidence.STORY): r"(?:re-?)?admitted|hospitali[sz]ed|admission(?= on\b)",
    Role(Anchor.ADMISSION, Evidence.HINT): r"presented|brought (?:in|to)|came (?:in|to)|arrived",
    Role(Anchor.DISCHARGE, Evidence.STORY): r"discharged|went home|sent home|discharge(?= (?:home )?on\b)",
    Role(Anchor.BIRTH, Evidence.STORY): r"born|delivered|birth(?= on\b)",
    Role(Anchor.OPERATION, Evidence.STORY): OPERATIONS,
    Role(
        Anchor.OPERATION, Evidence.HINT
    ): r"underwent|procedure|s/p|status post|performed|inserted|implanted|(?:pacemaker|shunt|stent|port|icd) (?:was )?place(?:d|ment)",
}
_STORY_CUE = words_pattern("|".join(f"({cues})" for cues in _STORIES.values()))
_ROLES = list(_STORIES)
_NEW_PART = r"(?:and|but|then) on"
_NEXT_PART = words_pattern("and|but|then")
_NOT_A_TITLE = r"s?he|was|were|had|has|on|in|since|from|for|with|compar\w+|prior|last|lmp|edd|onset|injury|due|s/p|next|and|to|until"


def stated_roles(place: Place, meaning: Meaning, begin: int, end: int) -> tuple[Role, ...]:
    """`begin` and `end` are where the dates on either side of it stop and start."""
    start = max(begin, place.begin - 48)
    if root(meaning) in (None, Anchor.NOTE) and (label := _LABEL.search(place.folded, start, place.begin)):
        if Place(place.original, place.folded, label.start(), label.end()).follows(_NOT_THIS_ONE, 14):
            return ()
        if label["DATE"]:
            return (Role(Anchor.NOTE, Evidence.HEADING),) if place.begin < 2 * _HEAD_OF_NOTE else ()
        return (Role(Anchor[label.lastgroup or ""], Evidence.LABEL),)
    if begin and _STAY_UNTIL.search(place.folded, max(0, begin - 48), place.begin):
        return (Role(Anchor.DISCHARGE, Evidence.LABEL),)
    if roles := _story_roles(place, meaning, begin, end):
        return roles
    return (Role(Anchor.NOTE, Evidence.HEADING),) if root(meaning) is None and _is_date_line(place) else ()


def _story_roles(place: Place, meaning: Meaning, begin: int, end: int) -> tuple[Role, ...]:
    """A date belongs to the words before it, and also to those after it unless they lead up to another date."""
    clause_begin, clause_end = place.clause_begin(), place.clause_end()
    opens_part = place.follows(_NEW_PART, 16)
    first = place.begin if opens_part else max(begin, clause_begin)
    leads = opens_part or place.begin - clause_begin < len("finally, on ")
    last = min(end, clause_end) if leads or end > clause_end else place.end
    if leads and end < clause_end and (next_part := _NEXT_PART.search(place.folded, place.end, end)):
        last = next_part.start()
    cues = (*_STORY_CUE.finditer(place.folded, first, place.begin), *_STORY_CUE.finditer(place.folded, place.end, last))
    roles = dict.fromkeys(_ROLES[(cue.lastindex or 1) - 1] for cue in cues)
    # "POD 2, s/p colectomy" does not date the operation.
    return tuple(role for role in roles if role.anchor is not root(meaning))


def _is_date_line(place: Place) -> bool:
    """Whether it stands near the top, alone or after a title."""
    if place.begin > _HEAD_OF_NOTE:
        return False
    lead = re.split(f"[{BREAK}\n]", place.folded[: place.begin])[-1]
    if re.search(r"\w\. ", place.folded[: place.begin]) and "." in lead:
        return False
    ends_line = place.precedes(rf"[,)]? ?(?:{BREAK}|\n|$|\||(?:- ?)?(?:hospital day|hd|pod|\d{{4}}))")
    is_title = not words_pattern(_NOT_A_TITLE).search(lead) or re.search(r"(?:[,|-]|seen on)\s*$", lead)
    return bool(ends_line and is_title) and not lead.rstrip().endswith(":")
