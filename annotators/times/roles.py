"""Which anchors a date states: "Date of service: 3/16/21" gives the visit, and "admitted on 3/8" the admission."""

import re
from dataclasses import replace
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

# What a header may give the date of.
_NOUNS = {
    Anchor.BIRTH: "birth|dob",
    Anchor.ADMISSION: r"admission|admit|adm\.?|doa",
    Anchor.DISCHARGE: "discharge|disch|dis|d/c|dc|death|transfer|expiration",
    Anchor.OPERATION: "operation|operative|surgery|procedure|transplant|op",
    Anchor.DELIVERY: "delivery",
    Anchor.VISIT: r"service|visit|consult\w*|exam\w*|study|encounter|evaluation|clinic|assessment|collection|call"
    "|session|test|attendance|review",
    Anchor.NOTE: "note|report|dictation|letter|entry|record|today's",
}
_OTHER_LABELS = {
    Anchor.BIRTH: r"birthdate|d\.?o\.?b\.?",
    Anchor.ADMISSION: r"date (?:admitted|in(?=:))|dates of (?:stay|admission|hospitalization)|doa|adm\.?|admit"
    r"|(?<![a-z]\s)(?:hospital )?admission|admitted(?=:)|stay of|stay(?=:)",
    Anchor.DISCHARGE: r"date (?:discharged|out(?=:))|dis|disch\.?|discharged?(?=:)|expired(?=:)"
    r"|(?:(?<=[|;]\s)|(?<=\s\s))discharge",
    Anchor.VISIT: "dos|date seen|date collected|(?:collected|arrival|performed|seen)(?=:)",
    Anchor.NOTE: r"(?:date )?(?:dictated|signed|written)(?: by [\w\s.,]{3,30}?)?(?: on)?|(?:reported|dd|d)(?=:)"
    r"|today(?: is|,| \()",
}
_DATE = "(?:date|dt)(?: ?(?:and|&|/) ?time)?"
_LABEL_END = rf"(?: was| is)?(?:[\s:|_={BREAK}-]|\.{{2,}}+)*\Z"
_LABEL = (
    "(?<![a-z/])(?:"
    + "|".join(
        f"(?P<{anchor.name}>{_DATE} of (?:the )?(?:{nouns})|(?:{nouns}) {_DATE}|{_OTHER_LABELS.get(anchor, '(?!)')})"
        for anchor, nouns in _NOUNS.items()
    )
    + rf"|(?<![a-z]\s)(?P<DATE>{_DATE})){_LABEL_END}"
)
_NOUN = "|".join(_NOUNS.values())
_TWO_LABELS = rf"({_NOUN})(?: ?[/&] ?| and )(?:date of )?({_NOUN})(?: dates?)?:[\s{BREAK}]*"
_UNTIL = "(?:-|to|through|/|and)"
_FIRST_DATE = rf"[\w\s,/.-]{{3,20}}? ?{_UNTIL}"
_STAY = "(?:dates of (?:stay|admission|hospitalization):?|stay of|stay:) "
_ADM_AND_DC = rf"adm\w*(?: date)?:[\d\s/.,|{BREAK}-]+d/?c(?:'?d)?:"  # Alone, "D/C:" may be the end of a drug.
_NOT_THIS_ONE = (
    r"(?:last|prior|previous|next|expected|anticipated|estimated|planned|target|tentative|projected|original)"
)
_DELIVERIES = r"c-section|ca?esarean|delivery|delivered|n?svd"
OPERATIONS = (
    r"\w{2,}(?:ectom(?:y|ies)|otomy|ostomy|plasty|pexy|rrhaphy|desis)(?! tube| site| bag| care| output)|operation"
    r"|surgery(?! clinic| service| team| consult)|operat(?:ed|ing room|ive repair)|theatre|(?:to|in) the or"
    r"|transplant(?:ation|ed)?|repair(?:ed)?|resect(?:ion|ed)|bypass|cabg|orif|replace(?:ment|d)|fixation|fusion"
    r"|amputation|excision|whipple|washout|takeback|re-?exploration|debridement|nailing|pinning|grafting|revision"
    r"|reconstruction|decompression|ex-?lap|laparoscopy|turp|turbt|[at]a?vr|mvr|t[kh][ar]|lap (?:chole|appy)"
    rf"|evacuation|implantation|clipping|ligation|fundoplication|{_DELIVERIES}"
    r"|(?:[ah]?sct|bmt|(?<![\w,)]\s)or)(?= on\b|\s*\Z)"
)
_ON = r"(?= on\b|,\s*\Z|\s*\(\Z)"
_STORIES = {
    Role(Anchor.ADMISSION, Evidence.STORY): rf"(?:re-?)?admitted|hospitali[sz]ed|admission{_ON}",
    Role(Anchor.ADMISSION, Evidence.HINT): r"presented|brought (?:in|to)|came (?:in|to)|arrived",
    Role(Anchor.DISCHARGE, Evidence.STORY): rf"discharged|went home|sent home|discharge(?: home)?{_ON}",
    Role(Anchor.BIRTH, Evidence.STORY): rf"born|delivered|birth{_ON}",
    Role(Anchor.DELIVERY, Evidence.STORY): rf"gave birth|{_DELIVERIES}",
    Role(Anchor.OPERATION, Evidence.STORY): OPERATIONS,
    Role(Anchor.OPERATION, Evidence.HINT): r"underwent|procedure|s/p|status post|performed|inserted|implanted"
    r"|(?:pacemaker|shunt|stent|port|icd) (?:was )?place(?:d|ment)",
}
_ANY_STORY = "|".join(_STORIES.values())
_NEW_PART = r"(?:and|but|then) on"
_NOT_A_TITLE = (
    r"s?he|was|were|had|has|on|in|since|from|for|with|compar\w+|prior|last|lmp|edd|onset|injury|due|s/p|next|and|to"
    r"|until"
)
# A date that follows says which day this is: "at discharge on 6/14".
RESTATED = r"(?:admission|discharge)(?: on|,| ?\()"


def stated_roles(place: Place, meaning: Meaning, begin: int, end: int) -> tuple[Role, ...]:
    """`begin` and `end` are where the dates on either side of it stop and start."""
    if root(meaning) in (None, Anchor.NOTE) and (roles := _label_roles(place, begin, end)) is not None:
        return roles
    if roles := _story_roles(place, meaning, begin, end):
        return roles
    return (Role(Anchor.NOTE, Evidence.HEADING),) if root(meaning) is None and _is_date_line(place) else ()


def _label_roles(place: Place, begin: int, end: int) -> tuple[Role, ...] | None:
    """None when it has no label."""
    if pair := place.follows(_TWO_LABELS):
        has_two_dates = end - place.end < len(" through  ") and place.precedes(_UNTIL)
        return tuple(map(_labelled, pair.groups()[: 1 if has_two_dates else 2]))
    if label := compiled(_LABEL).search(place.folded, max(0, place.begin - 48), place.begin):
        if replace(place, begin=label.start()).follows(_NOT_THIS_ONE, 14):
            return ()
        if label["DATE"]:
            return (Role(Anchor.NOTE, Evidence.HEADING),) if place.begin < 2 * _HEAD_OF_NOTE else ()
        return (Role(Anchor[label.lastgroup or ""], Evidence.LABEL),)
    if place.follows(_ADM_AND_DC):
        return (Role(Anchor.DISCHARGE, Evidence.LABEL),)
    if begin and place.begin - begin < len(" through  "):
        if place.follows(_STAY + _FIRST_DATE, 72):
            return (Role(Anchor.DISCHARGE, Evidence.LABEL),)
        if pair := place.follows(_TWO_LABELS + _FIRST_DATE, 72):
            return (_labelled(pair[2]),)
    return None


def _labelled(noun: str) -> Role:
    return next(Role(anchor, Evidence.LABEL) for anchor, nouns in _NOUNS.items() if re.fullmatch(nouns, noun))


def _story_roles(place: Place, meaning: Meaning, begin: int, end: int) -> tuple[Role, ...]:
    """A date belongs to the words before it, and also to those after it unless they lead up to another date."""
    clause_begin, clause_end = place.clause_begin(), place.clause_end()
    opens_part = place.follows(_NEW_PART, 16)
    first = place.begin if opens_part else max(begin, clause_begin)
    if restated := place.follows(RESTATED, 16):
        first = min(first, restated.start())
    leads = opens_part or place.begin - clause_begin < len("finally, on ")
    last = min(end, clause_end) if leads or end > clause_end else place.end
    if leads and end < clause_end and (next_part := words_pattern("and|but|then").search(place.folded, place.end, end)):
        last = next_part.start()
    roles = dict.fromkeys(
        role
        for start, stop in ((first, place.begin), (place.end, last))
        for cue in words_pattern(_ANY_STORY).finditer(place.folded, start, stop)
        for role, cues in _STORIES.items()
        if words_pattern(cues).match(place.folded, cue.start(), stop)
    )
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
