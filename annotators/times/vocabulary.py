"""The named pieces that rules are built from, and what the words in them stand for.

Patterns match lower-case text. A space in one stands for any gap, a line break too, and " ?" for an optional gap.
"""

import re
from functools import cache

from chronocas.annotators.times.calendar import Period

_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_FIRSTS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_TENTHS = "tenth|eleventh|twelfth|thirteenth|fourteenth|fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth"
_VALUES = {
    **{word: value for value, word in enumerate(f"zero|{_ONES}|{_TEENS}".split("|"))},
    **{word: value for value, word in enumerate(f"{_FIRSTS}|{_TENTHS}".split("|"), start=1)},
    **{word: 10 * value for value, word in enumerate(_TENS.split("|"), start=2)},
    **{"thirtieth": 30, "once": 1, "twice": 2, "thrice": 3, "other": 2, "couple": 2, "few": 3, "several": 3},
}

NUMBER = rf"(?:\d{{1,3}}|(?:{_TENS})(?:[\s-](?:{_ONES}))?|{_TEENS}|{_ONES}|zero)"
ORDINAL_WORD = rf"(?:{_FIRSTS}|{_TENTHS}|thirtieth)"
ORDINAL_ENDING = "(?:st|nd|rd|th)"
ORDINAL = rf"(?:\d\d?{ORDINAL_ENDING}|(?:twenty[\s-]|thirty[\s-])?{ORDINAL_WORD})"
NUMBERS = rf"{NUMBER}(?:(?: ?- ?|[\s-](?:to|or)[\s-]){NUMBER})?"
_HALF = r"(?:[\s-]and[\s-](?:a|one)[\s-]half|[\s-]1/2| ?½)"
AMOUNT = (
    rf"(?:\d{{1,3}}\.\d\d?|(?:an? )?{NUMBERS}(?:{_HALF}| ?\(\d\d?\)|\+)?|(?:a )?(?:couple(?: of)?|few)|several"
    r"|half an?|(?:a |one[\s-])?half|1/2|an?(?=\s))"
)

LONG_UNIT = r"(?:days?|nights?|weeks?|wks?|fortnights?|months?|mos?|mths?|years?|yrs?|decades?)"
UNIT = rf"(?:{LONG_UNIT}|hours?|hrs?|minutes?|mins?|seconds?|secs?)"
UNIT_LETTER = "[dhwy]"
# "Three days", "a 2-week", "5d", "a day or two", "a year and a half".
LENGTH = (
    rf"(?:{AMOUNT}(?: more| full| whole| additional| consecutive| straight| further)?[\s-]*{UNIT}"
    rf"|\d{{1,3}}(?:\.\d|-\d\d?)? ?{UNIT_LETTER}(?![/.&-]\w))(?: and a half| or (?:so|two|more))?"
)
ANY_UNIT = rf"{UNIT}|{UNIT_LETTER}"
LENGTH_END = rf"{ANY_UNIT}|half|so|two|more"  # The last word of a LENGTH.
BRITISH_LENGTH = r"\d\d?/(?:7|52|12)"  # Days, weeks or months.
# Not "angioedema", "gastroesophageal", "Haemophilus" or "gonorrhoeae", which are American too.
BRITISH_WORDS = (
    r"aemi[ac]|haem(?!ophilus|olyticus)|paediatr|rrhoea\b|pnoea|tumour|colour|paracetamol|centre\b|apyrexial"
    r"|\b(?:oedema|oesophag\w+|gp(?![\s-]?i[ib])|bloods|theatre|tds|qds|nocte|mane|a&e|nhs|fortnight|mum|o/e)\b"
    r"|\bpc:|(?:in|for|over|x)\s\d\d?/52\b"
)

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)"
)
DAY = rf"(?:{ORDINAL}|[0-3]?\d)"
YEAR = r"(?:19|20)\d\d"
WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)"
SEASON = "(?:spring|summer|fall|autumn|winter)"
MERIDIEM = r"(?:[ap]\. ?m\b\.?|[ap]m)"
PART_OF_DAY = rf"(?:morning|afternoon|evening|night|{MERIDIEM})"
DAY_WORD = r"days?|morning|afternoon|evening|night|[ap]\.?m"
WHICH = "(?:this past|this last|this coming|last|next|this|that(?: same)?|the (?:following|next|previous|same|coming))"
DETERMINER = "(?:the|this|that|his|her|their|your)"

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_UNIT_STARTS = {"mi": "minute", "m": "month", "h": "hour", "s": "second", "w": "week", "y": "year"}
_MULTIPLES = {"fortnight": Period(2, "week"), "decade": Period(10, "year")}
_BRITISH_UNITS = {"7": "day", "52": "week", "12": "month"}


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Called where a pattern is used, so that starting up compiles only what the first note needs."""
    pattern = re.sub(r"\[\\s-](?![*+])", r"(?:\\s++|-)", pattern)  # A wrapped line may leave several spaces.
    return re.compile(pattern.replace(" ?", r"\s*").replace(" ", r"\s+"))


def number(words: str) -> float:
    """What "21", "twenty-one", "21st", "several" or "two and a half" stands for. Of a range, the lower end."""
    whole, halves = re.subn(rf"{_HALF}|half|^1/2", "", words)
    total = 0.0
    for part in re.findall(r"\d+(?:\.\d+)?|[a-z]+", whole):
        value = float(part) if part[0].isdigit() else _VALUES.get(part, 0)
        if total and not (total >= 20 and 0 < value < 10):
            break
        total += value
    if halves:
        return total + 0.5 if total > 1 or not words.startswith(("one half", "one-half")) else 0.5
    return total if total or re.search(r"\d|zero", words) else 1


def count(words: str) -> int:
    return int(words) if words.isdecimal() else int(number(words))


def period(amount: float, unit: str) -> Period:
    """Nights, mornings and the like count as days."""
    if multiple := _MULTIPLES.get(unit.removesuffix("s")):
        return Period(amount * multiple.amount, multiple.unit)
    if re.match("mor|af|e|n|d|[ap]", unit):
        return Period(amount, "day")
    return Period(amount, _UNIT_STARTS.get(unit[:2]) or _UNIT_STARTS[unit[0]])


def length(words: str) -> Period:
    """What a match of LENGTH or BRITISH_LENGTH stands for."""
    if match := re.fullmatch(r"(\d+)/(\d+)", words):
        return Period(int(match[1]), _BRITISH_UNITS[match[2]])
    match = re.fullmatch(rf"(.*?)[\s-]*((?<![a-z]){UNIT_LETTER}|{UNIT})( and a half)?(?: or \w+)?", words)
    assert match
    return period(number(match[1]) + (0.5 if match[3] else 0), match[2])


def month_number(name: str) -> int:
    return _MONTHS.index(name[:3]) + 1


def weekday_number(name: str) -> int:
    return _WEEKDAYS.index(name[:3])
