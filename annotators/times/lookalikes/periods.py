"""Durations, counts and frequencies, against ages, rates and sizes, and against each other."""

import re

from chronocas.annotators.times.context import BREAK, Place
from chronocas.annotators.times.lookalikes.neighbours import MEASURE, READING
from chronocas.annotators.times.meanings import Lean
from chronocas.annotators.times.vocabulary import BRITISH_WORDS, NUMBER, UNIT

_AGE_ENDS = (
    r"olds?|of age|young|gestation\w*|e?ga|pregnant|along|of (?:gestation|pregnancy|amenorrh\w+)|corrected|pma"
    r"|(?:fe)?male|boy|girl|[mf] (?:with|who|here|p?/?w)|well[\s-](?:child|baby)|wcc|anatomy"
)
_PREGNANCY = (
    r"gestation\w*|pregnan\w+|g\d ?p\d*|gravida|primigravida|born|deliver\w+|preterm|premature|term|infant|fo?etal"
    r"|fetus|miscarr\w+|labou?r|ca?esarean|prenatal|antenatal|lmp|menstrual|e?ga|edd|trimester|iup|twins?|anatomy"
    r"|induc\w+|baby|neonate|[st]ab|abortion|ectopic|demise|stillbirth"
)
_MILESTONE = r"walk\w*|crawled|talked|trained|died|sat|menarche|menopause|words|age|s?he is|patient is"
_TIMED_TEST = r"urine|holter|glucola|glucose|gtt|fast|events|gastric|ph probe|round|pack|walk test|uptake|cap\w* refill"
_AMOUNT_OF = rf"\d ?(?:{MEASURE})|tab\w*|capsules?|pills?|puffs?|drops?|p\.?o\.?|mouth|orally|topically|one|two"
_BRITISH_REACH = 1000  # Characters.
_HABIT = (
    r"drinks?|beers?|cigarettes|cigars|packs?|glass(?:es)?|cups?|beverages|(?:cups?|glass\w*|pints?|pot|l) of \w+"
    r"|stools|movements|pads|episodes|injections|meals"
)


def duration(place: Place) -> bool:
    """Not an age, a gestational age, "30 pack years", "3 L a minute" or "a second opinion"."""
    text = place.text
    if place.precedes(rf"[\s'-]*(?:{_AGE_ENDS}|{_TIMED_TEST})|[/.]") and not place.precedes(r"\.(?!o\b)"):
        return False
    if place.follows(r"aged?(?: of)?:?|e?ga(?: of)?:?|ex-?|former|pack-?|\+|cap\w* refill(?: \w+){0,4} ?<?", 48):
        return False
    if re.search("y(?:ea)?r", text) and place.follows(r"(?:wo|gentle)?man,|lady,|(?:fe)?male,", 12):
        return False
    if "sec" in text and place.follows(rf"(?:a?ptt?|pro ?time|thromb\w+ time|act){READING}"):
        return False
    if text == "a second" or (place.as_typed.endswith("HR") and place.precedes(r":? ?\d")):
        return False
    if re.fullmatch(r"[\d.]+ ?[dwy]|one day|a night|an? (?:minute|hour)", text):
        return bool(place.follows(r"x|for|in|over|about|within|after|p/w|with|lasted|lasting", 10)) or (
            text == "one day" and bool(place.precedes("of|history"))
        )
    if re.search(r"w(?:ee)?ks?'?$", text):
        if place.precedes(rf",? ?(?:and )?{NUMBER} ?(?:days?|d)|\+ ?\d|\d/7") or place.follows(r"\d/7", 6):
            return False
        is_reached = place.follows(r"at(?: about)?|was|is|now|measuring", 12)
        is_term = re.match(r"3\d|4[0-2]", text)
        return not (is_reached and (is_term or place.clause_has(_PREGNANCY)))
    if place.follows(r"w(?:ee)?ks?,?(?: and)?", 12) and place.clause_has(f"{_PREGNANCY}|at"):
        return False
    is_milestone = re.search("year|month|yr", text) and place.follows("at|is", 4)
    return not (is_milestone and place.clause_has(_MILESTONE))


def british_length(place: Place) -> bool:
    """Six weeks in "for 6/52". "For 5/7" is five days only in a British note, and a date elsewhere."""
    if place.precedes("history|hx") or place.follows("x", 5):
        return True
    if place.text.endswith("/52"):
        return bool(place.follows("for|in|over|last|past|within", 8)) or is_british(place)
    is_led = place.follows(r"(?<!ed\s)(?<!due\s)for|over|the (?:last|past)", 12) or place.follows(r"pc:[a-z\s]+")
    return bool(is_led) and is_british(place)


def is_british(place: Place) -> bool:
    return place.near(BRITISH_WORDS, _BRITISH_REACH)


def point_in_time(place: Place) -> bool:
    """A date in "two weeks after surgery", but a length in "for two weeks after surgery"."""
    return not place.follows(
        r"(?:for|x|over|during|within|lasting|lasted|waited|every|be|first|(?:in|for|over|during) the)"
        rf"(?: about| approximately| at least| up to| a| half| {NUMBER})?",
        28,
    )


def appointment(place: Place) -> bool:
    """A date in "return in 2 weeks", but a length in "no stool in 3 days" and "lost 5 kg in 2 months"."""
    if place.text.endswith("/52") and not place.follows("in", 4):
        return bool(place.follows(r"rtc|f/u|follow[\s-]?up:?|review|r/v|op[ad]|clinic", 12))
    if place.follows(r"rtc|f/u|follow[\s-]?up:?|return:?|recheck|rto|review", 12):
        return "hour" not in place.text and place.tense() != Lean.PAST
    if not place.follows(r"in(?: about| approximately| approx\.?| around| another| roughly| ~)?", 20):
        return False
    if re.match("a second|a night", place.text) or place.precedes(_AGE_ENDS):
        return False
    if place.follows(r"(?:times?|once|twice|episodes?|doses|tablets|mg|g|lbs?|pounds|kg|first|worst) in(?: \w+)?", 30):
        return False
    if (tense := place.tense()) == Lean.FUTURE:
        return True
    is_planned = place.clause_has(r"repeat|recheck|follow[\s-]?up|return|back|again|recommended")
    return (tense is None or is_planned) and not place.clause_has("no|not|never|none")


def repetition(place: Place) -> bool:
    """Not "oriented x3", "2 x 3 cm", "three times the upper limit" or "once stable"."""
    if place.precedes(rf"{MEASURE}|{UNIT}|x ?\d|the|normal|as|higher|greater|more|upper|uln|extremities|quad\w+|\^"):
        return False
    if place.text == "once":
        ends = rf"[.,;)]|{BREAK}|\Z|in|at|on|for|and(?! for all)|but|with|today|yesterday|overnight|last|this"
        return bool(place.precedes(ends)) and not place.follows("at", 4)
    return not place.follows(
        r"oriented|orientated|a ?&? ?o|aao|a/o|\d(?: ?[cm]m)?|intact|extremities|pulses|sounds|rails?(?: up)?|assist"
        r"|cabg|graft(?:ing)?|bypass|mae|moves?|tenderness",
        16,
    )


def sig(place: Place) -> bool:
    """In notes, "OD" is also the right eye and an overdose, "HS" heart sounds, and "BD" a base deficit."""
    if place.text not in ("od", "hs", "bd", "om", "tts"):
        return True
    is_dosed = place.follows(r"(?:\d ?(?:mg|mcg|g|micrograms?|units?|ml|puffs?|tabs?|tablets?)|po|sc|iv|orally|at)", 24)
    return bool(is_dosed) or (place.as_typed == "bd" and not place.precedes(r"-?\d"))


def habit(place: Place) -> bool:
    """Not "activities of daily living" or "her yearly exam"."""
    return not place.precedes("living|activities|life|routine|note|progress note|exam|physical|review")


def per_dose(place: Place) -> bool:
    """How often in "10 mg a day" and "one tablet at night", but not in "worse at night"."""
    return bool(place.follows(rf"{_AMOUNT_OF}|{_HABIT}", 24))
