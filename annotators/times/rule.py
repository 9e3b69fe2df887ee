"""How a rule is declared. A rule says what a phrase means, and leaves anchors and arithmetic to the resolver."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType

from chronocas.annotators.times.context import Place
from chronocas.annotators.times.meanings import Meaning
from chronocas.annotators.times.vocabulary import compiled

Guard = Callable[[Place], object]
_WHOLE_WORDS = r"(?:(?=t\d\d:|prn\b)|(?<![^\W_])|(?![^\W_]|(?<=\d)[./:]\d|(?<=\d),\d{3}\b))"


@dataclass(frozen=True, eq=False)
class Rule:
    """`trigger` matches one word that every match holds among its first seven, and the rule is tried only near it.
    Where that word is a common one, `behind` matches the word just before it, to save trying and compiling in vain.

    `examples` map a phrase to its value. Brackets mark the phrase when it needs words around it. Each is tested in a
    note of Tuesday 2021-03-16 on a patient who was born on 02-20, admitted on 03-08, operated on on 03-09 and
    discharged on 03-15, and whose story has reached Wednesday 03-10.
    """

    meaning: Callable[..., Meaning]
    patterns: tuple[str, ...]
    trigger: str
    behind: str
    guard: Guard | None
    examples: Mapping[str, str | None]

    @property
    def name(self) -> str:
        return self.meaning.__name__

    @cached_property
    def expressions(self) -> list[re.Pattern[str]]:
        return [compiled(f"(?:{pattern}){_WHOLE_WORDS}") for pattern in self.patterns]

    def read(self, match: re.Match[str]) -> Meaning:
        return self.meaning(
            **{name: " ".join(words.split()) for name, words in match.groupdict().items() if words and name[0] != "_"}
        )


def rule(
    *patterns: str, trigger: str, behind: str = ".*", examples: Mapping[str, str | None], guard: Guard | None = None
) -> Callable[[Callable[..., Meaning]], Rule]:
    """Declare a function from the patterns' named groups to a meaning. Empty groups and `_names` are left out."""
    return lambda meaning: Rule(meaning, patterns, trigger, behind, guard, examples)


def rules_in(*modules: ModuleType) -> list[Rule]:
    return [value for module in modules for value in vars(module).values() if isinstance(value, Rule)]
