"""Dates in digits, against readings, scores, fractions, doses and codes."""

import re

from chronocas.annotators.times.calendar import Moment
from chronocas.annotators.times.context import BREAK, Place
from chronocas.annotators.times.lookalikes import clocks, periods
from chronocas.annotators.times.lookalikes.neighbours import (
    BEFORE_DATE,
    CODE,
    COMBINATION_DRUG,
    COUNTED,
    LAB,
    MEASURE,
    ON,
    READING,
    SCORE,
    STREET,
    unmeasured,
)
from chronocas.annotators.times.vocabulary import BRITISH_LENGTH, YEAR

_SCALES = (2, 3, 4, 5, 6, 10)  # The usual denominators of scores and fractions.
_PLAIN_DAY = r"(?<![\w/.])(?:1[0-2]|[1-9])/(?:[789]|1[1346-9]|2[1-36-9]|31)(?![\w/])"  # Nothing is scored so.
_PHRASE_ENDS = (
    rf"[.,;:)](?!\d)|{BREAK}|\Z|and|s?he|the|an?|for|with|was|were|at|when|which|but|by|because|after|to|[a-z]+ed"
)
_STUDY = (
    r"ct|ctp?a|mri|cxr|t[te]e|echo|ekg|ecg|eeg|egd|ercp|[lr]hc|cultures?|[bu]?cx|labs|ultrasound|biopsy|surgery"
    r"|\w+centesis|\w{4,}gram|(?:lab|blood) ?work"
)
_OUT_OF_MORE = r"acuity|acuities|vision|va|gcs|mmse|moca|mini-mental|peep|[bc]i?pap|fio2|ishihara|nottingham|allred|pr"
_DONE = (
    r"(?:started|stopped|began|completed|finished|received|underwent|s/p|f/u|follow[\s-]?up with)(?: [a-z]+){1,2}"
    r"|\w*(?:tubated|scopy|ectomy)|last (?:day|dose)(?: of [a-z]+)?"
)
_PAST_EVENT = r"placed|diagnosed|dx|done|repair|cabg|mi|cva|\w*(?:scopy|ectomy|plasty)"
_IMAGE_NUMBER = r"image|series|(?:nodule|lesion|lobe|node|opacity|[cm]m)s? \("  # A series, and an image in it.
_VENTILATED = r"(?:[bc]i?pap|psv?|support|vent\w*|spo2|satting) (?:\w+%? )?on"
_DOSED_IN_THOUSANDS = r"d3?|metformin|keppra|depakote|vanc\w*|heparin|oil"
_ALWAYS_DATED = (
    r"admitted|discharged|placed|inserted|removed|done|drawn|seen|eot|lmp|last (?:bm|hd|dialysis|ov|visit)"
    r"|(?:in|to) (?:the )?(?:e[dr]|[cms]?icu|clinic|floor)"
)
_SCANNED = r"(?:head|brain|neck|chest|abd(?:omen)?|pelvis|a/?p|spine)"
_BODY = r"upper|lower|distal|proximal|middle|(?:an|pos)terior|left|right|arms?|legs?|sides?|extremit\w+|otherwise"
_COMMON_FRACTIONS = ("1/2", "1/3", "2/3", "1/4", "3/4")
_COMMON_SCORE = r"[345]/5|[23]/6|\d+/10"
_DATED_VERB = r"(?!report|describ|endors|stat|remain|reach|test)\w{3,}ed|given|held|sent|tentatively|x\d"
_NEAR_NOTE = range(-14, 8)  # Days.
_SAME_SHIFT = r"applied|notified|paged|hung|bolus|rosc|lk[wn]"  # After these, "1935" is a clock time.
_LATEST_YEAR = 2049


def _numbers(place: Place) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", place.text)]


def _is_real(first: int, second: int) -> bool:
    return 1 <= min(first, second) <= 12 and max(first, second) <= 31


def full_date(place: Place) -> bool:
    """Not "Apgars 7/8/9", "sizes 10-12-14", a telephone number or a version."""
    first, second, last = _numbers(place)
    if last > 99:
        return True
    if place.precedes(rf"{MEASURE}|-\d+(?![\d/:.-])") or place.follows(r"(?<![\d/.-])\d+-|version|v", 10):
        return False
    if first > 99:
        return not place.follows(CODE)
    if place.follows(ON, 12):
        return True
    is_series = last <= 12 or "/" not in place.text
    return _is_real(first, second) and not (
        is_series
        and place.follows(
            rf"(?:apgars?(?: scores?)?|gcs|{CODE}|{COMBINATION_DRUG}|sizes?|taper|drains?|jp|hemovac|output){READING}"
        )
    )


def month_and_day(place: Place) -> bool:
    """Not 120/80, "7/10 pain", "strength 5/5", "1/2 tablet" or "2/4 bottles"."""
    first, second = _numbers(place)
    if not _is_real(first, second) or (place.text == "24/7" and not place.follows("on", 4)):
        return False
    if re.fullmatch(BRITISH_LENGTH, place.text) and periods.british_length(place):
        return False
    if place.follows(r"on|since|until", 8):
        is_setting = first > second >= 5 and place.follows(_VENTILATED)
        is_part = first < second <= 4 and place.precedes(rf"{MEASURE}|{COUNTED}|strength(?! was| is)")
        return not is_setting and not is_part and not place.precedes(r"mg|cm ?h2o|bottles|tab\w*")
    if place.precedes(rf"{MEASURE}|{COUNTED}") or place.follows(r"[a-z]\d?[+-]|[+<>]|(?<![\d/])\d", 4):
        return False
    if second == 7 and place.follows(r"(?<![\d/.])[2-4]\d(?:-| and| weeks?)?", 10):  # Weeks and days of gestation.
        return False
    is_padded = place.text[0] == "0" or "/0" in place.text
    if is_padded or place.follows(ON, 12) or (place.opens_line() and place.precedes(r":|- ")):
        return True
    if place.follows(rf"(?:{SCORE}|{COMBINATION_DRUG}){READING}(?:\d\d?/\d\d?(?:,| and)?{READING})?"):
        return False
    if place.follows(_IMAGE_NUMBER, 16):
        return False
    if first <= second and second in _SCALES:
        return _is_dated_fraction(place)
    if first > 12:
        is_led = place.follows(rf"{BEFORE_DATE}|{_STUDY}", 16) or place.opens_line() or periods.is_british(place)
        return _is_near_note(place, second, first) or (bool(is_led) and not place.clause_has(SCORE))
    is_score = second in (5, 8, 9, 12, 15, 17, 18, 20, 24, 30) and place.clause_has(_OUT_OF_MORE)
    return not is_score or bool(place.follows(r"(?!scor|measur|correct)\w{3,}ed", 16))


def _is_dated_fraction(place: Place) -> bool:
    """Scores and fractions are the commoner reading of 3/10 and 1/2, so a date needs some sign."""
    if place.precedes(SCORE) or place.follows(rf"(?<![\d/])\d\d?-|an?|the|{_BODY}", 12):
        return False
    if place.precedes("showed|revealed|demonstrated") and not place.follows("and|only|but", 6):
        return True
    if place.text == "2/2" and not place.precedes(rf"(?!to (?!\d))(?:{_PHRASE_ENDS})|-"):  # "Secondary to".
        return False
    if place.follows(r"cultures?|b?cx", 12) and place.text[-2:] in ("/2", "/4"):  # Bottles.
        return bool(place.precedes(r"[:)]|was|were"))
    if place.follows(
        rf"{_ALWAYS_DATED}|(?:{_STUDY})(?: {_SCANNED})?",
        24,
    ):
        return True
    return not place.clause_has(SCORE) and bool(
        place.follows(rf"{BEFORE_DATE}|\(|\d\d?/\d\d?(?:/\d+)? ?(?:-|to|and|,)", 20)
        or _is_in_dated_list(place)
        or _is_timely(place)
        or place.precedes(r"(?:-|to|through) ?\d\d?/\d|(?:at|@) \d\d?:?\d\d")
        or (place.opens_line() and place.precedes(r"[a-z]") and place.original[place.end + 1 :][:1].isupper())
    )


def _is_timely(place: Place) -> bool:
    """Lying near the note's date is sign enough, but the commonest scores need a verb too, and fractions more."""
    if place.text in _COMMON_FRACTIONS or not _is_near_note(place, *_numbers(place)):
        return False
    return not re.fullmatch(_COMMON_SCORE, place.text) or bool(place.follows(_DATED_VERB, 16))


def _is_near_note(place: Place, month: int, day: int) -> bool:
    """A score is seldom by chance a day close to the note's own, and most dates with no year are."""
    if not (note := place.note_date):
        return False
    returns = (Moment.of(note.start.year + step, month, day) for step in (-1, 0, 1))
    return any(moment and moment.days_after(note) in _NEAR_NOTE for moment in returns)


def _is_in_dated_list(place: Place) -> bool:
    """It follows something that was done, or stands among plain dates: "embolization 5/5; rib plating 5/7"."""
    ends_item = place.follows("[a-z]{2,}", 24) and place.precedes(_PHRASE_ENDS) and place.text not in ("1/2", "2/2")
    if ends_item and place.follows(_DONE):
        return True
    return bool(ends_item or place.opens_line()) and place.near(_PLAIN_DAY, 48)


def month_and_year(place: Place) -> bool:
    """Not a titer, and not "2005-06", which may as well be two years."""
    first, second = _numbers(place)
    is_two_years = first > 99 and "-" in place.text and second == first % 100 + 1
    return unmeasured(place) and not is_two_years and not place.follows(r"(?<!/\d{3})\d-|titer\D*|dilution\D*")


def month_and_short_year(place: Place) -> bool:
    """A month in "in 3/98", but not in "10/50" or "in 3/14 nodes"."""
    if place.precedes(rf"{MEASURE}|{COUNTED}") or (place.clause_has(SCORE) and not place.follows("in", 4)):
        return False
    if 1 <= _numbers(place)[1] <= 31:
        return bool(place.follows("in(?: early| late| mid)?", 10) and place.precedes(_PHRASE_ENDS))
    return bool(place.follows("in|since", 8) or (place.follows(_PAST_EVENT, 24) and place.precedes(_PHRASE_ENDS)))


def short_day(place: Place) -> bool:
    """A date in "on 3-14" and "on 16.12", but not in "on 2-3 liters" or "on 2.5 of Coumadin"."""
    is_decimal = "." in place.text and len(place.text) < 5
    return (
        _is_real(*_numbers(place))
        and not is_decimal
        and bool(place.follows(r"on|dated|(?:appt|appointment|scheduled)(?: made)? for", 28))
        and bool(place.precedes(_PHRASE_ENDS) or (re.fullmatch(r"\d\d\.\d\d", place.text) and unmeasured(place)))
    )


def year(place: Place) -> bool:
    """Not "2000 mg", "CK 2018", "room 2014" or "at 1930"."""
    if int(place.text) > _LATEST_YEAR or place.precedes(
        rf"(?:-|(?:-|to) ?\d{{4}} ?)?(?:{MEASURE})|h|hrs?|hours|-(?!{YEAR}|\d\d\b)\d|{STREET}"
        r"|(?:or \d{4} )?(?:ford|chevy|chevrolet|dodge|jeep|honda|toyota|nissan|subaru|volvo|buick|sedan|pickup)"
    ):
        return False
    if place.follows(rf"[$<>=+@]|at|{_SAME_SHIFT}|{CODE}|(?<!{YEAR})(?<=\d)-|[a-z]\d*-(?<!mid-)|/\d\d?/\d+", 12):
        return False
    if place.follows(r"in|since|circa|during", 8):
        return not place.follows(r"i/o:? in|total in", 12) and not place.precedes(r",? ?out \d")
    is_reading = place.follows(rf"(?:{LAB}){READING}(?:\d+{READING})?") and not place.follows(r"weight loss|fluid", 12)
    is_dose = place.text.endswith("00") and (
        place.precedes(r"of|daily|[bt]id|qd|po|iv|sq|a day|per|twice|once|fluid") or place.follows(_DOSED_IN_THOUSANDS)
    )
    return not (is_reading or is_dose or place.precedes(r"in ?[,/]|out\b|ada|diet") or clocks.in_log(place))
