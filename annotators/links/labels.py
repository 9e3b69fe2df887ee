"""A link as the label of an ordered pair. "~BEFORE" means that the link runs from the pair's target to its source."""

from collections.abc import Iterable

from cassis import Cas

from chronocas.engine.document import Pair
from chronocas.typesystem.access import Annotation
from chronocas.typesystem.names import LINK

NO_LINK = "NONE"


def check_threshold(threshold: float) -> None:
    if not 0 <= threshold <= 1:
        raise ValueError(f"threshold is a confidence from 0 to 1, not {threshold}.")


def gold_labels(cas: Cas, pairs: Iterable[Pair]) -> list[str]:
    known: dict[tuple[int, int], str] = {}
    for link in cas.select(LINK):
        source, relation, target = id(link.Governor), link.relType or NO_LINK, id(link.Dependent)
        if relation == "AFTER":
            source, relation, target = target, "BEFORE", source
        known.setdefault((target, source), relation if relation in ("OVERLAP", NO_LINK) else f"~{relation}")
        known[source, target] = relation
    return [known.get((id(pair.source.annotation), id(pair.target.annotation)), NO_LINK) for pair in pairs]


def as_link(pair: Pair, label: str) -> tuple[Annotation, str, Annotation]:
    """The source, relation and target that a label stands for."""
    if label.startswith("~"):
        return pair.target.annotation, label[1:], pair.source.annotation
    return pair.source.annotation, label, pair.target.annotation
