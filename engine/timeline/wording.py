"""What a mention names, in a form that is equal for two mentions of the same thing."""

import re
from functools import lru_cache

from chronocas.engine.notes import Event

Words = tuple[str, ...]

# A sign belongs to its word: ER+ is not ER-.
_WORD = re.compile(r"[^\W_]+(?:\.\d+)?(?:\++|-(?![^\W_]))?")
_SUFFIX = re.compile(r"['’][sS]\b|(?<=[A-Z]{2})s\b")  # A possessive, or the plural of an abbreviation.
_DETERMINER = re.compile(r"(?:^|(?<= of )|(?<= in ))(?:(?:an?|the patient|the|his|her|their|this|these|some) )+")
_PLACE = re.compile(r" (?:of|in) ")
_SIDES = {"left": "left", "lt": "left", "l": "left", "right": "right", "rt": "right", "r": "right"}
_SIDES |= {"bilateral": "bilateral", "bilaterally": "bilateral", "both": "bilateral"}
_IRREGULAR = {"fell": "fall", "bled": "bleed", "metastases": "metastasis", "emboli": "embolus", "feet": "foot"}
_ENDINGS = (
    (re.compile(r"(?<=\w\w)ies$"), "y"),
    (re.compile(r"(?:(?<=ss)|(?<=sh)|(?<=x))es$"), ""),
    (re.compile(r"(?<=\w\w[^sui])s$"), ""),
    (re.compile(r"(?<=\w{3}[^e])(?:ed|ing|e)$"), ""),
)

_SIDE = r"(left|right|bilateral|[lr]t?)"
_FUNCTION_WORDS = (
    "a an the his her their this that these some no any and or but with without of in on at to for from by after "
    "before then now also he she they it is are was were be been has have had will underwent shows reports"
)
_MODIFIER = rf"(?!(?:{_FUNCTION_WORDS.replace(' ', '|')}|\w+ed) )[\w-]+ "
_MODIFIERS_BEFORE = re.compile(rf"(?<![\w-])(?:{_MODIFIER}){{1,3}}$")
_SIDE_BEFORE = re.compile(rf"(?<![\w/])(?<!\d ){_SIDE}(?:[- ]sided)? (?:{_MODIFIER}){{0,2}}$")
_SIDE_AFTER = re.compile(
    rf"\s+(?:on|of|in|to|at|over)\s+(?:(?:the|his|her)\s+)?{_SIDE}\b|(?:, | \(| - ){_SIDE}[.),;\n]"
)
_REACH = 40  # Characters, which hold a few words.


@lru_cache(maxsize=50_000)
def plain_words(phrase: str) -> Words:
    """Without articles, case and inflection: "the CTs of her Chest" and "chest CT" give the same words."""
    spaced = _DETERMINER.sub("", " ".join(_WORD.findall(_SUFFIX.sub("", phrase).casefold())))
    head, *place = _PLACE.split(spaced, maxsplit=1)
    return tuple(map(_stem, " ".join([*place, head]).replace(" sided", "").split())) or (phrase,)


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    word = _SIDES.get(word) or _IRREGULAR.get(word, word)
    for ending, replacement in _ENDINGS:
        word = ending.sub(replacement, word)
    return word


def written_words(event: Event, text: str) -> Words:
    """An event with no category is a head word, and needs its modifiers: "chest pain" is not "knee pain"."""
    begin = event.begin
    if event.category is None and (modifiers := _MODIFIERS_BEFORE.search(before := _before(event, text))):
        begin -= len(before) - modifiers.start()
    return plain_words(text[begin : event.end])


def concept_words(event: Event, text: str) -> Words | None:
    """Its words, with each term replaced by its concept: "severe afib" is "severe atrial fibrillation"."""
    if event.category is None and not any(c.begin < event.begin for c in event.concepts):
        whole = written_words(event, text)
        pieces = list(whole[: len(whole) - len(plain_words(text[event.begin : event.end]))])
    else:
        pieces = []
    done = None
    for concept in sorted(event.concepts, key=lambda concept: (concept.begin, -concept.end)):
        if (name := concept.cui or concept.name) and (done is None or concept.begin >= done):
            pieces += text[event.begin if done is None else done : concept.begin], name
            done = concept.end
    return None if done is None else plain_words(" ".join([*pieces, text[done : event.end]]))


def sides(event: Event, text: str, words: Words) -> Words:
    """Left, right or bilateral, whether in the mention or just outside it, as in "[effusion] on the left"."""
    if not _SIDES.keys().isdisjoint(words):
        return tuple(word for word in words if word in _SIDES)
    side = _SIDE_AFTER.match(text[event.end : event.end + _REACH].lower()) or _SIDE_BEFORE.search(_before(event, text))
    return (_SIDES[side[side.lastindex or 0]],) if side else ()


def _before(event: Event, text: str) -> str:
    return text[max(event.begin - _REACH, 0) : event.begin].lower()
