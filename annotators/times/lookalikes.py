"""Guards that tell a time from what only looks like one. Each says whether a rule's match is really a time."""

import re

from chronocas.annotators.times.context import BREAK, Place
from chronocas.annotators.times.meanings import Lean
from chronocas.annotators.times.vocabulary import MONTH, NUMBER, UNIT, WEEKDAY, YEAR

MEASURE = (
    r"%|°|[mµμunk]?g|mcg|gm|grams?|(?:milli|micro|kilo)\w+|[mdµu]l|l(?![\s-]*[a-z])|cc|[cm]m|mmhg|cmh2o|meq|mmol|[uµ]mol|m?iu|u"
    r"|units?|k?cals?|calories?|lbs?|pounds?|oz|ounces?|liters?|litres?|c?gy|rads?|ms|msec|hz|bpm|degrees?|inch(?:es)?|feet|ft"
    r"|meters?|metres?|miles?|steps|cells|copies|colonies|cfu|tabs?|tablets?|pills?|caps?|capsules?|tsp|tbsp|teaspoons?"
    r"|tablespoons?|cups?|packs?|ppd|puffs?|drops?|amps?|french|fr|gauge|dollars|patients|cases|joules|watts|/ ?[a-zµμ]+"
)
_COUNTED = (
    r"bottles?|sets?|blood cultures? (?:bottles|sets)|(?:\w+ ){0,2}(?:nodes|cores)|ns|normal saline|saline|nss|of (?!(?:this|last|that) year)\w+"
    r"|words|objects|items|criteria|vessels|views|extremities|limbs|trials|attempts|(?:holo)?systolic|diastolic|sem|murmur"
    rf"|hsm|{UNIT}|blocks?|way|full|thickness|doses?|fingerbreadths?|glass(?:es)?|bilaterally|throughout|b/l"
)
_SCORE = (
    r"pain\w*|strength|power|motor|grade[ds]?|murmur|scores?d?|scale|rate[sd]|rating|severity|intensity|apgars?|gcs|mmse|moca"
    r"|reflex(?:es)?|dtrs?|pulses?|acuity|vision|va|ratio|titers?|titres?|bp|pressures?|ps|psv|peep|[bc]i?pap|ipap|settings?"
    r"|recall\w*|headaches?|aches?|discomfort|nrs|vas|grip|flex\w+|extens\w+|abduct\w+|deltoids?|[bt]r?iceps|[rlb][ul]e|phq|gad"
    r"|cranial nerves?|cn|nerves|gleason|worst|best|nihss|para|d5|iop|cervix|sve|ra|pa|rv|gradient|nodes|bun/cr|h/h|ast/alt"
)
_COMBINATION = (
    r"norco|percocet|vicodin|lortab|apap|acetaminophen|vytorin|lotrel|suboxone|ortho[\s-]novum|hctz|estrin|caduet"
)
_LINKING = r"(?:[\s:=~(-]|\b(?:is|was|are|were|of|at|a|now|about|only|to|from|remains?|level|still|it|as)\b)*"
_ON = r"on|since|until|till|thru|through|dated?:?|as of|dos:?|dob:?|starting|beginning|effective"
_BEFORE_DATE = rf"{_ON}|from|by|for|before|after|between|of|admitted|discharged|started|stopped|placed|done|drawn|due|seen|{WEEKDAY},?"
_CODE = r"#|no\.|number|mrn|id|room|rm|bed|suite|ext\.?|extension|pager|phone|tel|fax|box|code|cpt|icd\S*|lot|model|protocol|acct"
_LAB = (
    r"ck|cpk|ldh|ld|bnp|probnp|ferritin|lipase|amylase|ast|alt|hcg|afp|cea|dimer|anc|wbc|count|platelets|triglycerides|igg|ige"
    r"|b12|load|level|weight|weighed|weighing|bw|ebl|loss|output|uop|intake|volume|total|net|dose|troponin|peak(?:ed)?|fluids?"
)
_LIFE_STAGE = r"old|of age|olds|young|gestation\w*|ga|ega|pregnant|of (?:gestation|pregnancy|amenorrh\w+)|corrected|pma"
_PREGNANCY = (
    r"gestation\w*|pregnan\w+|g\d ?p\d*|gravida|primigravida|born|deliver\w+|preterm|premature|term|infant|f[o]?etal|fetus"
    r"|miscarr\w+|labou?r|c[a]?esarean|prenatal|antenatal|lmp|menstrual|e?ga|edd|trimester|iup|ex|twins?|anatomy|ultrasound"
)
_DATE_THEN_RANGE = r"\d\d?/\d\d?(?:/\d+)? ?(?:-|to|and|,)"


def unmeasured(place: Place) -> bool:
    """Not "March 10 mg"."""
    return not place.precedes(MEASURE)


def full_date(place: Place) -> bool:
    """Not "Apgars 7/8/9", "sizes 10-12-14", a telephone number or a version."""
    first, second, last = re.split(r"\D+", place.text)
    if len(last) == 4 and len(first) <= 2:
        return True
    if place.precedes(rf"{MEASURE}|-\d+(?![\d/:.-])") or place.follows(r"(?<![\d/.-])\d+-|version|v", 10):
        return False
    if len(first) > 2:
        return not place.follows(rf"(?:{_CODE}):?")
    is_real = min(int(first), int(second)) in range(1, 13) and max(int(first), int(second)) <= 31
    return is_real and not place.follows(rf"(?:{_SCORE}|{_CODE}|{_COMBINATION}|sizes?|taper){_LINKING}")


def month_and_day(place: Place) -> bool:
    """Not 120/80, "7/10 pain", "strength 5/5", "1/2 tablet" or "2/4 bottles"."""
    first, second = map(int, place.text.split("/"))
    if not (1 <= min(first, second) <= 12 and max(first, second) <= 31) or place.text == "24/7":
        return False
    if place.follows(r"on|since|until", 8):
        is_setting = (
            place.follows(r"(?:[bc]i?pap|psv?|support|vent\w*) (?:\w+ )?on") and second in (5, 6, 8) and first > second
        )
        is_part = first < second <= 4 and place.precedes(rf"{MEASURE}|{_COUNTED}|strength")
        return not is_setting and not is_part and not place.precedes(r"mg|cmh2o|bottles|tab\w*")
    if place.precedes(rf"{MEASURE}|{_COUNTED}|(?:-|to) ?\d\d?/\d\d? (?:{_SCORE})") or place.follows(
        r"[a-z]\d?[+-]|[+<>]", 4
    ):
        return False
    if place.follows(_ON, 12):
        return True
    is_padded = place.text[0] == "0" or "/0" in place.text
    is_heading = place.opens_line() and place.precedes(r":|- ")
    if is_padded or is_heading:
        return True
    if place.follows(rf"(?:{_SCORE}|{_COMBINATION}){_LINKING}"):
        return False
    if first <= second and second in (2, 3, 4, 5, 6, 10):
        return _is_dated_fraction(place)
    if first > 12:
        return bool(place.follows(_BEFORE_DATE, 16)) and not place.clause_has(_SCORE)
    return True


def _is_dated_fraction(place: Place) -> bool:
    """Scores and fractions are the commoner reading of 3/10 and 1/2, so a date needs some sign."""
    if place.clause_has(_SCORE) or place.follows(
        r"\d-?|an?|the|(?:upper|lower|distal|proximal|middle|anterior|posterior)", 12
    ):
        return False
    return bool(
        place.follows(rf"{_BEFORE_DATE}|\(|{_DATE_THEN_RANGE}|ct|mri|cxr|tte|echo|ekg|ecg|cultures?|[bu]?cx|labs", 20)
        or place.precedes(r"(?:-|to|through) ?\d\d?/\d|(?:at|@) \d\d?:?\d\d")
    )


def month_and_short_year(place: Place) -> bool:
    """ "In 3/98" is a month, and "10/50" alone is not."""
    return (
        bool(place.follows("in|since", 8))
        and not place.precedes(rf"{MEASURE}|{_COUNTED}")
        and not place.clause_has(_SCORE)
    )


def dashed_day(place: Place) -> bool:
    """ "On 3-14" is a date, and "on 2-3 liters" is not."""
    first, second = map(int, re.split(r"\D", place.text))
    is_real = 1 <= min(first, second) <= 12 and max(first, second) <= 31
    is_done = place.precedes(rf"[.,;:)](?!\d)|{BREAK}|$|and|she|he|the|for|with|showed|was|at|when|which")
    return is_real and bool(is_done and place.follows("on|dated", 8)) and not place.precedes(r"-\d")


def year(place: Place) -> bool:
    """Not "2000 mg", "CK 2018", "room 2014" or "at 1930"."""
    if place.precedes(
        rf"{MEASURE}|-\d{{4}} ?(?:{MEASURE})|h|hrs?|hours|-(?!{YEAR}|\d\d\b)\d|\w+ (?:street|st|avenue|ave|road)"
    ):
        return False
    if int(place.text) > 2049 or place.follows(
        rf"[$<>=+@]|at|(?:{_CODE}):?|(?<!{YEAR})(?<=\d)-|[a-z]\d*-(?<!mid-)", 12
    ):
        return False
    if place.follows(r"in|since|circa|during", 8):
        return not place.follows(r"i/o:? in|total in", 12)
    return not place.follows(rf"(?:{_LAB}){_LINKING}(?:\d+{_LINKING})?") and not place.precedes(r"in ?[,/]|out\b")


def month_name(place: Place) -> bool:
    """Not "may represent", "macular OCT", "per MAR" or "Mrs. June"."""
    name = place.as_typed
    if place.follows(r"(?:dr|mrs?|ms|miss)\.?|daughter,?|wife,?|sister,?|named", 12):
        return False
    is_led = place.follows(
        r"in|since|until|till|through|during|early|late|mid-?|(?:end|beginning|middle|start|month) of", 16
    )
    if place.text == "may":
        is_verb = place.precedes(
            r"be|have|not|also|need|represent|repeat|take|use|return|resume|benefit|require|help|cause"
        )
        return not is_verb and bool(is_led or (name == "May" and place.follows(r"[a-z]+,?|\(|-", 16)))
    if len(name) <= 4 and place.text not in ("june", "july"):
        return bool(is_led or (name.istitle() and place.follows(r"from|to|by|of|for|and|\(|-", 8))) and name not in (
            "MAR",
            "OCT",
        )
    return bool(is_led) or place.text not in ("march", "august") or name.istitle()


def named_day(place: Place) -> bool:
    """Not "may 2 tablets", "dec 10%" or "stage 2 may recur"."""
    if place.precedes(rf"{MEASURE}|(?:{UNIT}|times)(?! (?:later|after))"):
        return False
    if re.search(r"\d{4}", place.text) or not (word := re.search(r"(?i)\b(?:may|dec|mar|oct)\b", place.as_typed)):
        return True
    return word[0].istitle() or bool(place.follows(rf"{_BEFORE_DATE}|to", 16))


def weekday(place: Place) -> bool:
    """Not "he sat", "O2 sat", "sun exposure" or "wed"."""
    if re.search("day|\\s", place.text) and not re.search(r"\b(?:sat|sun)\b", place.text):
        return True
    if not re.search(r"\b(?:sat|sun)\b", place.text):
        return not place.as_typed.islower() or bool(place.follows(_BEFORE_DATE, 16)) or " " in place.text
    if place.precedes(rf",? ?(?:\d\d?/\d\d?|{MONTH} \d)"):
        return True
    is_led = place.follows("on|since|until|by", 8) or re.match("last|next|this", place.text)
    return bool(is_led and re.search("Sat|Sun", place.as_typed)) and not place.precedes(
        r"\d|of|was|exposure|probe|monitor"
    )


def season(place: Place) -> bool:
    """Not "her last fall" or "hurt in the fall"."""
    if place.precedes(r"risk|precautions?|from|itself|off|down|loaded"):
        return False
    if "fall" not in place.text:
        return not place.text.startswith("the ") or bool(
            place.follows("in|over|since|during|until|by|for|through|of", 10)
        )
    if place.follows(r"his|her|the|their|whose|of|from|after|with", 8):
        return False
    if place.text == "the fall":
        return bool(place.follows("in", 4)) and not place.clause_has(
            r"fell|injur\w+|hit|struck|sustained|fractur\w+|hurt|broke"
        )
    return True


def day_of_month(place: Place) -> bool:
    """ "On the 19th", but not "on the 5th rib"."""
    ends = rf"[.,;:)]|{BREAK}|$|s?he|they|we|i|it|the|an?|his|her|and|but|for|with|at|to|in|when|which|after|because|was|\w+ed"
    is_led = place.follows(
        r"on|by|since|until|till|from|through|for|to|and|(?:morning|evening|night|afternoon) of|\w+day,?", 16
    )
    return bool(is_led and place.precedes(ends)) and not place.precedes(
        r"(?:,|and|to|or) (?:the )?\w+ (?:ribs?|digits?|toes?|fingers?|percentiles?)"
    )


def colon_time(place: Place) -> bool:
    """Not a titer of 1:40, a ratio, or a breast mass at 10:00."""
    if re.search("[ap]", place.text):
        return True
    if place.precedes(r"position|o'clock|dilution|titer|titre|ratio|,? ?\d+ ?cm|axis|radian"):
        return False
    if place.text.startswith("1:") and place.clause_has(
        r"titers?|titres?|ana|rpr|vdrl|anca|dilut\w+|ratio|antibod\w+|antigen|i:e"
    ):
        return False
    return bool(re.match(r"0|1[3-9]|2", place.text)) or not place.clause_has(
        r"breast|nipple|quadrant|labr\w+|cervix|retina\w*"
    )


def on_the_hour(place: Place) -> bool:
    """Not a mass at 2 o'clock."""
    return "clock" not in place.text or not (
        place.precedes("positions?")
        or place.follows("the", 5)
        or place.clause_has(
            r"breast|nipple|quadrant|mass|lesion|tear|labr\w+|cervi\w+|retina\w*|position\w*|incision|sutures?|anal|fissure|cm|limbus|paracentesis"
        )
    )


def military_time(place: Place) -> bool:
    """ "At 1430", but not "at 1200 units" or "peaked at 1430"."""
    if place.precedes(MEASURE) or place.follows(rf"(?:{_CODE}):?|[a-z]\d*-|\d{{3}}-(?<!\d{{4}}-)", 12):
        return False
    if re.search("h", place.text):
        return True
    if place.follows(rf"(?:{_LAB}|elevated|high|stable|rate|heparin){_LINKING}"):
        return False
    if place.text[0] == "0" or place.follows(r"at(?: about| approximately| approx\.?| around)?|@|0\d{3} ?(?:-|to)", 20):
        return True
    if place.follows(r"\d/\d\d?(?:/\d\d+)?,?(?=\s)|time(?: \w+){0,2}:?", 24):
        return not re.fullmatch(YEAR, place.text) or bool(place.follows(r"/\d\d?/\d+,?|time:", 12))
    if re.fullmatch(YEAR, place.text) and int(place.text) % 100 not in (0, 30, 45):
        return False
    is_led = (
        place.text != "2000"
        and place.follows(r"by|until|around|since|after|before", 10)
        and not re.fullmatch(r"19[3-9]\d", place.text)
    )
    return bool(
        is_led
        or place.precedes("today|yesterday|tomorrow|tonight|this (?:morning|afternoon|evening)|last night")
        or (place.opens_line() and place.precedes(r":|- ") and not re.fullmatch(YEAR, place.text))
    )


def duration(place: Place) -> bool:
    """Not an age, a gestational age, "30 pack years", "3 L a minute" or "the second day"."""
    if place.precedes(rf"[\s'-]*(?:{_LIFE_STAGE})|/o|\.?o\b|pack") or place.follows(
        r"aged?(?: of)?:?|e?ga(?: of)?:?|ex-?|pack-?", 10
    ):
        return False
    text = place.text
    if re.fullmatch(r"an? second|\d+ ?[dwy]", text) and not place.follows(r"x|for|in|over|past|last|within|after", 8):
        return False
    if re.fullmatch(r"an? \w+", text) and place.follows(
        rf"{MEASURE}|beats|breaths|times|drinks?|beers?|cigarettes|{UNIT}", 14
    ):
        return False
    if "w" in text and re.search(r"w(?:ee)?ks?'?$", text):
        if place.precedes(rf",? ?(?:and )?{NUMBER} ?(?:days?|d)|\+ ?\d|\d/7") or place.follows(r"\d/7", 6):
            return False
        return not (place.follows(r"at(?: about)?|was|is|now|measuring", 12) and place.clause_has(_PREGNANCY))
    if place.follows(r"w(?:ee)?ks?,?(?: and)?", 12) and place.clause_has(_PREGNANCY + "|at"):
        return False
    return not (
        re.search("year|month|yr", text)
        and place.follows("at", 4)
        and place.clause_has(r"walk\w*|died|sat|menarche|menopause|words|age")
    )


def point_in_time(place: Place) -> bool:
    """ "Two weeks after surgery" is a date, unless it follows "for"."""
    return not place.follows(
        r"(?:for|x|over|during|within|lasting|lasted|in the|for the|first)(?: about| approximately| at least| up to)?",
        28,
    )


def appointment(place: Place) -> bool:
    """ "Return in 2 weeks" is a date. "No stool in 3 days" and "lost 5 kg in 2 months" are lengths."""
    if place.follows(r"rtc|f/u|follow[\s-]?up:?|return:?|recheck|rto|review", 12):
        return not place.text.endswith(("hour", "hours")) and place.tense() != Lean.PAST
    if not place.follows(r"in(?: about| approximately| approx\.?| around| another| roughly| ~)?", 20):
        return False
    if place.follows(r"(?:times?|once|twice|episodes?|doses|tablets|mg|g|lbs?|pounds|kg|first|worst) in(?: \w+)?", 30):
        return False
    tense = place.tense()
    return (
        tense == Lean.FUTURE
        or (tense is None and not place.clause_has("no|not|never|none"))
        or (
            place.clause_has(r"repeat|recheck|follow[\s-]?up|return|back|again|recommended")
            and not place.clause_has("not|no|never")
        )
    )


def repetition(place: Place) -> bool:
    """Not "oriented x3", "2 x 3 cm", "three times the upper limit" or "once stable"."""
    if place.precedes(
        rf"{MEASURE}|{UNIT}|x ?\d|the|normal|as|higher|greater|more than|upper|uln|that|extremities|quadrants|\^|e\d"
    ):
        return False
    if place.text == "once":
        return bool(
            place.precedes(rf"[.,;)]|{BREAK}|$|in|at|on|for|and|but|with|today|yesterday|overnight|last|this")
        ) and not place.follows("at", 4)
    return not place.follows(
        r"oriented|orientated|a ?&? ?o|aao|a/o|ox|\d(?: ?[cm]m)?|intact|extremities|pulses|sounds|rails?(?: up)?|assist",
        16,
    )


def sig(place: Place) -> bool:
    """ "OD" is also the right eye and an overdose, "HS" heart sounds, and "BD" a base deficit."""
    if place.text not in ("od", "hs", "bd", "om", "tts"):
        return True
    is_dosed = place.follows(
        r"\d ?(?:mg|mcg|g|micrograms?|units?|ml|puffs?|tabs?|tablets?)(?: po| sc| iv| orally)?|po|at", 24
    )
    return bool(is_dosed)


def habit(place: Place) -> bool:
    """Not "activities of daily living" or "the annual meeting"."""
    return not place.precedes("living|activities|life|routine|note|progress note")


def per_dose(place: Place) -> bool:
    """ "10 mg a day" and "one tablet at night" say how often. "Worse at night" does not."""
    return bool(
        place.follows(
            r"(?:\d ?(?:mg|mcg|g|units?|ml|meq)|tab\w*|capsules?|pills?|puffs?|drops?|p\.?o\.?|mouth|orally|one|two)",
            16,
        )
    )
