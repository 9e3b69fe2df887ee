"""An event's attributes summed up in one status and one concept, as timelines and tables show them."""

from chronocas.engine.notes import Event

OCCURRED, SUSPECTED, PLANNED = "occurred", "suspected", "planned"
_STATUS_OF = {"CONDITIONAL": "conditional", "POSSIBLE": SUSPECTED, "PROPOSED": PLANNED}


def mention_status(event: Event) -> str:
    if event.experiencer == "OTHER":
        return "other_person"
    return "negated" if event.polarity == "NEG" else _STATUS_OF.get(event.modality or "", OCCURRED)


def main_cui(event: Event) -> str | None:
    concepts = [concept for concept in event.concepts if concept.cui]
    return max(concepts, key=lambda concept: concept.end - concept.begin).cui if concepts else None
