"""Clock times, against ratios, readings and positions on a clock face."""

import re

from chronocas.annotators.times.context import BREAK, Place
from chronocas.annotators.times.lookalikes.neighbours import CODE, LAB, MEASURE, READING, STREET
from chronocas.annotators.times.vocabulary import YEAR

DAY_AFTER_CLOCK = r"today|yesterday|tomorrow|tonight|last night|th(?:is|at) (?:morning|afternoon|evening|night)"
_CLOCK_FACE = (
    r"breast|nipple|areola\w*|quadrant|mass|lesion|tear|labr\w+|cervi\w+|retina\w*|position\w*|incision|sutures?|anal"
    r"|fissure|cm|limbus|paracentesis|wound|slough|undermining|tunnel\w*|papilledema|cornea\w*|iris|hemorrhoids?"
)
_LOG_LINE = rf"(?<![^{BREAK}\n])(?:0\d|1[0-8]|2[1-3])[0-5]\d(?! ?(?:mg|ml|cc|units))(?::|\s+[a-z-])"
_LOG_REACH, _NEARBY = 1000, 80  # Characters.
_TIMED_ACT = (
    r"bolus|called|paged|notified|started|stopped|drawn|hung|(?:in|ex)tubated|rosc|lk[wn]|incision|closure|pacu"
    r"|[cms]?icu|floor"
)
_RANGE_OPENING = r"(?:0\d\d\d|1[0-8](?!00|50)\d\d|(?:at|from) 1[0-8]\d\d) ?(?:-|to)"  # Not "goal 1200-1500".
_DILUTION = r"titers?|titres?|ana|rpr|vdrl|anca|dilut\w+|ratio|antibod\w+|antigen|i:e|mix\w*|conduction|positive"


def with_colon(place: Place) -> bool:
    """Not a titer of 1:40, a ratio, or a breast mass at 10:00."""
    if re.search("[a-z]", place.text) or place.precedes(DAY_AFTER_CLOCK):
        return True
    if place.follows(r"(?:today|yesterday|morning|afternoon|evening|night) (?:at|around|about)(?: [\d:]+-)?", 32):
        return True
    if place.precedes(r"position|o'clock|dilution|titer|titre|ratio|,? ?\d+ ?cm|axis|radian"):
        return False
    if re.match("1:|30:|15:", place.text) and len(place.text) < 5 and place.clause_has(_DILUTION):
        return False
    is_on_face = re.fullmatch(r"(?:[1-9]|1[0-2]):[03]0", place.text)
    return not (is_on_face and place.clause_has(_CLOCK_FACE) and not place.follows(r"/\d+,? ?(?:at|@)?", 12))


def on_the_hour(place: Place) -> bool:
    """Not a mass at 2 o'clock."""
    if not place.text.endswith("clock") or place.precedes(DAY_AFTER_CLOCK):
        return True
    return not place.follows("the", 5) and not place.clause_has(_CLOCK_FACE)


def in_log(place: Place) -> bool:
    """Whether "1930" heads a line among others that are headed by clock times and cannot be years."""
    return place.opens_line() and place.near(_LOG_LINE, _LOG_REACH)


def military(place: Place) -> bool:
    """A time in "at 1430", but not in "at 1200 units" or "peaked at 1430"."""
    if place.precedes(rf"{MEASURE}|{STREET}|-\d\d?(?![\d:/])") or place.follows(
        rf"{CODE}|[a-z]\d*-|\d{{3}}-(?<!\d{{4}}-)", 12
    ):
        return False
    if "h" in place.text or place.follows(r"/\d\d?/\d+,? ?(?:at|@)?|time(?: \w+){0,2}:", 24) or in_log(place):
        return True
    if place.follows(r"time of (?:death|birth|delivery|arrival|onset)(?: was| is)?", 24):
        return True
    if place.follows("at|@", 4) and (place.text[0] == "0" or place.precedes(rf"(?:was|is|=|:) ?\d|{DAY_AFTER_CLOCK}")):
        return True
    if place.follows(rf"(?:{LAB}|elevated|high|stable|rate|resulted|running|infusing){READING}"):
        return False
    if (
        place.text[0] == "0"
        or place.precedes(DAY_AFTER_CLOCK)
        or place.follows(rf"at(?: about| approximately| approx\.?| around)?|@|{_RANGE_OPENING}", 20)
    ):
        return not place.precedes(r"-(?![0-2]\d[0-5]\d(?!-))\d{3}|calorie|ada")
    if re.fullmatch(YEAR, place.text):
        return False
    # Doses and volumes are round numbers, and times seldom are.
    if int(place.text) % 50 and place.precedes(r"[.,;](?!\d)") and place.near(r"\b(?:at [0-2]|0)\d[0-5]\d\b", _NEARBY):
        return True
    is_in_range = place.follows(r"1[0-8][0-5]\d ?(?:-|to)", 10) or place.precedes(r"- ?[12]\d[0-5]\d(?!\d)")
    if int(place.text) % 50 and (is_in_range or place.follows(_TIMED_ACT, 12)):
        return True
    return bool(
        place.follows(
            r"\d/\d\d?,?(?=\s)|time|by|until|around|since|after|before|given|due|arriv\w+|today|yesterday", 12
        )
        or (place.opens_line() and re.match(r":| +(?:- )?[A-Z]", place.original[place.end : place.end + 6]))
    )
