"""THYME's names for attributes, which Anafora files and E3C share, and ours."""

from chronocas.engine.notes import Event

_MODALITY_OF = {"ACTUAL": "FACTUAL", "HEDGED": "POSSIBLE", "HYPOTHETICAL": "CONDITIONAL", "GENERIC": "CONDITIONAL"}
CONTEXTUAL_OF = {"FACTUAL": "ACTUAL", "PROPOSED": "ACTUAL", "POSSIBLE": "HEDGED", "CONDITIONAL": "HYPOTHETICAL"}


def modality(event: Event) -> str | None:
    """THYME calls a planned event actual, and places it after the note."""
    if event.contextual_modality == "ACTUAL" and event.doc_time_rel == "AFTER":
        return "PROPOSED"
    return _MODALITY_OF.get(event.contextual_modality or "")


def contextual_modality(event: Event) -> str | None:
    return event.contextual_modality or CONTEXTUAL_OF.get(event.modality or "")


def thyme_type(event: Event) -> str | None:
    return event.thyme_type or (event.category and ("EVIDENTIAL" if event.category == "EVIDENTIAL" else "N/A"))


def time_kind(time_class: str | None) -> str | None:
    return "FREQUENCY" if time_class == "SET" else time_class


def time_class(kind: str | None) -> str | None:
    return "SET" if kind == "FREQUENCY" else kind
