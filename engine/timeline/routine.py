"""Mentions that are true but are not news: words for what is absent or normal, and the routine of an examination."""

import re

from chronocas.engine.notes import Event

# "Afebrile" is affirmed, because the word is true. "Nonverbal" and "aphasic" are problems, so the words are listed.
_ABSENT = (
    r"a(?:febrile|pyrexial|nicteric|traumatic|symptomatic|cyanotic)|un(?:labou?red|remarkable|complicated|eventful)"
    r"|non[\s-]?(?:tender|distended|focal|labou?red|toxic|icteric|erythematous|edematous|injected|inflamed|smok\w+"
    r"|drinker|diabetic|diaphoretic|displaced|enlarged|radiating|bloody|bilious|productive|contributory)"
    r"|normo(?:cephalic|tensive|active|thermic|glyca?emic)|eu(?:vola?emic|thymic|thyroid|glyca?emic)"
    r"|(?:\w+[\s-])?\w+[\s-]free|painless|nad|nkda|ncat|nc/at|wnl|intact|stable|normal|(?:ha?emodynam|neurolog)ically"
    r"|alert|awake|oriented|eomi|perrla?|benign|soft|supple|well[\s-](?:nourished|developed|appearing|perfused)"
    r"|moist mucous membranes|anicteric sclerae?|sclerae? anicteric|(?:equal|clear) breath sounds|s1|s2"
)
_ALL_ABSENT = re.compile(
    rf"(?:(?:{_ABSENT})(?:[\s,/]+(?:and )?|$))++|(?:an? )?(?:normal )?(?:regular|sinus) (?:rate and )?rhythm"
)
_NORMAL = re.compile(r"(?:an? )?(?:normal|unremarkable|good|(?:grossly )?intact)[\s-](?!pressure|tension|anion)")
_BEDSIDE = re.compile(
    r"(?:(?:an?|the|his|her|normal|general|resting|oral|systolic|diastolic|nonfocal|bilateral) )*"
    r"(?:t|temp|temperature|tmax|p|pulses?|hr|heart rate|rr?|resp|respirations?|respiratory rate|bp|blood pressures?"
    r"|spo2|sao2|(?:o2 |oxygen )?sat(?:s|urations?)?|pulse ox\w*|vs|vitals|vital signs|weight|wt|height|ht|bmi"
    r"|(?:bowel|breath|heart|lung) sounds|(?:deep tendon |light |red )?reflex(?:es)?|dtrs?|(?:muscle |motor )?strength"
    r"|sensation|range of motion|(?:auscultation|palpation|percussion|inspection|cranial nerves)(?: .*)?|gait|pupils"
    r"|tympanic membranes?|tms?|extraocular \w+|mucous membranes|(?:peripheral|distal|pedal) pulses?|cerebellar \w+"
    r"|capillary refill|(?:physical|neuro\w*|abdominal) exam\w*|condition)"
)


def is_routine(event: Event, text: str) -> bool:
    """A normal CT was still done, but "normal valves" are no problem."""
    begin, end = event.begin, event.end
    if text.endswith(("non-", "Non-", "NON-"), 0, begin):
        begin -= len("non-")
    if text.startswith(("-free", "-FREE"), end):
        end += len("-free")
    words = " ".join(text[begin:end].lower().split())
    match event.category:
        case "CLINICAL_DEPT":
            return words == "home"
        case "PROBLEM":
            return bool(_ALL_ABSENT.fullmatch(words) or _NORMAL.match(words))
        case "TEST" | None:
            return bool(_ALL_ABSENT.fullmatch(words) or _BEDSIDE.fullmatch(words))
    return False
