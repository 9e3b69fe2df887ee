"""The UMLS semantic types: each one's place in the tree, and the coarse group that we put it in."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from chronocas import resources
from chronocas.engine.rule_tables import read_rule_table

RESOURCES = Path(resources.__file__).parent / "lexicon"
OTHER = "OTHER"


class SemanticType(NamedTuple):
    tree_number: str
    group: str
    name: str


@cache
def semantic_types() -> dict[str, SemanticType]:
    rows = read_rule_table(RESOURCES / "semantic-types.tsv", ("a TUI", *SemanticType._fields))
    return {tui: SemanticType(*cells) for _, (tui, *cells) in rows}


def semantic_type(tui: str | None) -> SemanticType:
    """A site's own types, and a missing one, are in the group OTHER."""
    return semantic_types().get(tui or "", SemanticType("", OTHER, ""))


def usefulness(tui: str) -> tuple[bool, bool, int]:
    """Decides among a concept's types. Penicillin is an antibiotic before it is a drug, or an organic chemical."""
    tree_number, group, _ = semantic_type(tui)
    return group != OTHER, group != "CHEMICAL", len(tree_number)


def read_tui(written: str) -> str:
    """ "T047", "47" and "Disease or Syndrome" all give "T047". Anything else raises ValueError."""
    if number := re.fullmatch(r"[Tt]?([0-9]{1,3})", written):
        return f"T{int(number[1]):03}"
    by_name = {about.name.lower(): tui for tui, about in semantic_types().items()}
    if written.lower() not in by_name:
        raise ValueError(f'"{written}" is not a semantic type. Write a TUI, such as T047, or a type\'s name.')
    return by_name[written.lower()]
