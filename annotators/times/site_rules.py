"""A site's own time phrases. Each row of its table rewrites a phrase as one that the built-in rules know."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from chronocas.annotators.times.compounds import read_phrases
from chronocas.annotators.times.context import Place, fold
from chronocas.annotators.times.meanings import Meaning
from chronocas.annotators.times.phrases import Phrase
from chronocas.engine.errors import ChronocasError
from chronocas.engine.rule_tables import read_rule_table

# A candidate's rule is named "site: " and the rewritten phrase, so the normalizer needs no copy of the table.
SITE = "site: "
_NOT_A_TIME = "-"


@dataclass(frozen=True)
class SiteRule:
    pattern: re.Pattern[str]
    rewritten: str


def meaning_of(words: str) -> Meaning | None:
    """What some words mean on their own, when they are known to be a time."""
    place = Place(words, fold(words), 0, len(words))
    phrases = read_phrases(place) or read_phrases(place, guarded=False)
    return max(phrases, key=lambda phrase: len(phrase.place.text)).meaning if phrases else None


def read_site_rules(path: Path) -> list[SiteRule]:
    rules = []
    for line, (written, rewritten) in read_rule_table(path, ("a pattern", "what it means")):
        try:
            pattern = re.compile(rf"(?<!\w)(?:{written})(?!\w)", re.IGNORECASE)
            pattern.sub(rewritten, "")  # This checks the group numbers.
        except (re.error, IndexError) as error:
            raise ChronocasError("bad-table", f"{path} line {line}: {error}. Correct the regular expression.") from None
        if rewritten != _NOT_A_TIME and "\\" not in rewritten and meaning_of(rewritten) is None:
            raise ChronocasError(
                "bad-table",
                f'{path} line {line}: "{rewritten}" is not a time that the rules know. '
                f'Write one such as "twice a day", or "{_NOT_A_TIME}" for what is not a time.',
            )
        rules.append(SiteRule(pattern, rewritten))
    return rules


def apply_site_rules(rules: list[SiteRule], note: Place, built_in: list[Phrase]) -> list[Phrase]:
    """A site's matches replace the built-in ones that they overlap. Among its rows, the first wins."""
    if not rules:
        return built_in
    taken: set[int] = set()
    phrases = []
    for rule in rules:
        for match in rule.pattern.finditer(note.folded):
            words = match.expand(rule.rewritten)
            meaning = meaning_of(words)
            if match[0].strip() and (meaning or words == _NOT_A_TIME) and taken.isdisjoint(range(*match.span())):
                taken.update(range(*match.span()))
                if meaning:
                    phrases.append(Phrase(replace(note, begin=match.start(), end=match.end()), SITE + words, meaning))
    return phrases + [phrase for phrase in built_in if taken.isdisjoint(range(phrase.place.begin, phrase.place.end))]
