"""The UMLS semantic types: each one's place in the tree, and the coarse group that we put it in."""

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
