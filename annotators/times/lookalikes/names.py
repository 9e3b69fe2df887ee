"""The names of months, weekdays and seasons, against the same words in other senses."""

import re

from chronocas.annotators.times.context import BREAK, Place
from chronocas.annotators.times.lookalikes.neighbours import BEFORE_DATE, MEASURE
from chronocas.annotators.times.vocabulary import MONTH, ORDINAL, UNIT

_BEFORE_MONTH = r"in|since|until|till|through|during|early|late|mid-?|(?:end|beginning|middle|start|month) of"
_AFTER_MODAL = r"be|have|not|also|need|represent|repeat|take|use|return|resume|benefit|require|help|cause|go|\w+ly"
_AFTER_DAY = (
    rf"[.,;:)]|{BREAK}|\Z|s?he|they|we|i|it|the|an?|his|her|and|but|for|with|at|to|in|when|which|after|because|was"
    r"|\w+ed(?! \w+ (?:ribs?|digits?))"
)


def month(place: Place) -> bool:
    """Not "may represent", "macular OCT", "per MAR", "Jacksonian march" or "Mrs. June"."""
    name = place.as_typed
    if place.follows(r"(?:dr|mrs?|ms|miss)\.?|(?:daughter|son|wife|sister|mother|nurse|aide|friend),?|named", 12):
        return False
    is_led = bool(place.follows(rf"{_BEFORE_MONTH}|{MONTH}-", 16) or place.precedes(rf"- ?{MONTH}"))
    if place.text == "may":
        is_name = name == "May" and place.follows(r"[a-z]+,?|\(|[a-z]-", 16) and not place.opens_line()
        return not place.precedes(rf"{_AFTER_MODAL}|-thurner") and (is_led or bool(is_name))
    if len(name) <= 4 and place.text not in ("june", "july"):
        is_listed = name.istitle() and place.follows(r"from|to|by|of|for|and|due|\(|-", 8)
        return (is_led or bool(is_listed)) and name not in ("MAR", "OCT")
    if place.precedes(r"fractures?|is (?:a|an|his|her)|of dimes|\w*, (?:rn|md|np)|from (?:social|case|pharmacy)"):
        return False
    return is_led or place.text not in ("march", "august") or (name.istitle() and not place.precedes("in place"))


def named_day(place: Place) -> bool:
    """Not "dec 10%" or "stage 2 may recur"."""
    if place.precedes(rf"{MEASURE}|(?:{UNIT}|times)(?! (?:later|after))"):
        return False
    if re.search(r"\d{4}", place.text) or not (word := re.search(r"(?i)\b(?:may|dec|mar|oct)\b", place.as_typed)):
        return True
    if place.text.endswith("may") and place.precedes(_AFTER_MODAL):
        return False
    return (
        word[0].istitle()
        or bool(re.search(r"-|\d[snrt][tdh]", place.text))
        or bool(place.follows(rf"{BEFORE_DATE}|to", 16))
    )


def weekday(place: Place) -> bool:
    """Not "he sat", "O2 sat", "sun exposure", "wed" or "on a Saturday"."""
    if "day" in place.text:
        return not place.follows("a", 3)
    if not re.search(r"\b(?:sat|sun)\b", place.text):
        return not place.as_typed.islower() or " " in place.text or bool(place.follows(BEFORE_DATE, 16))
    if place.precedes(rf",? ?(?:\d\d?/\d\d?(?!\d)|{MONTH} \d|\d\d? {MONTH})"):
        return True
    is_led = place.follows("on|since|until|by", 8) or re.match("last|next|this", place.text)
    is_name = is_led and re.search("Sat|Sun", place.as_typed)
    return bool(is_name) and not place.precedes(r"\d|of|was|exposure|probe|monitor")


def season(place: Place) -> bool:
    """Not "her last fall" or "hurt in the fall"."""
    if place.precedes(r"risk|precautions?|from|itself|off|down|loaded|ligament"):
        return False
    is_bare = re.fullmatch(r"the \w+", place.text)
    if "fall" not in place.text:
        return not is_bare or bool(place.follows("in|over|since|during|until|by|through|of", 10))
    if place.follows(r"his|her|the|their|whose|of|from|after|with", 8) or place.precedes("was|occurred|happened"):
        return False
    return not place.clause_has(r"fell|injur\w+|hit|struck|sustained|fractur\w+|hurt|broke|consciousness") and (
        not is_bare or bool(place.follows("in", 4))
    )


def day_of_month(place: Place) -> bool:
    """A date in "on the 19th", but not in "on the 5th rib"."""
    if place.text in ("the first", "the second", "the third") and not place.follows("on", 4):
        return False
    is_led = place.follows(r"on|by|due|since|until|till|from|through|for|to|and|of|\w+day,? ?\(?", 16)
    is_listed = place.precedes(rf"(?:,|and|to|or) (?:the )?{ORDINAL} (?!(?:{_AFTER_DAY}|of|{MONTH})\b)[a-z]+")
    return bool(is_led and place.precedes(_AFTER_DAY)) and not is_listed and not place.clause_has(r"\w*centiles?")
