"""A project's layers and tagsets, as exportedproject.json has them. They follow from the type system."""

from typing import Any

from chronocas.engine.descriptor.model import TypeFeature
from chronocas.engine.formats.inception.profile import ENTITY, KINDS, our_types
from chronocas.engine.formats.xmi.schema import ANNOTATION, STRING
from chronocas.typesystem import names

Json = dict[str, Any]

TAGSETS = {
    "kind": tuple(KINDS.values()),
    "eventType": names.CATEGORIES,
    "polarity": names.POLARITIES,
    "modality": names.MODALITIES,
    "experiencer": names.EXPERIENCERS,
    "docTimeRel": names.DOC_TIME_RELATIONS,
    "encounter": names.ENCOUNTERS,
    "contextualModality": names.CONTEXTUAL_MODALITIES,
    "thymeType": names.THYME_TYPES,
    "timexType": names.TIME_KINDS,
    "mod": names.TIME_MODS,
    "relType": names.RELATIONS,
}
# The others can still be edited, but would crowd the label that is drawn over the text.
_IN_LABEL = {"kind", "eventType", "polarity", "modality", "date", "timexType", "value", "relType", "label"}
_IN_LABEL |= {"preferredName", "noteId", "noteDate"}
_ENDS = {"Governor": ("Source", "rel-source"), "Dependent": ("Target", "rel-target")}


def layers(merged: bool) -> list[Json]:
    segments = {"built_in": True, "enabled": False, "readonly": True, "overlap_mode": "NO_OVERLAP", "features": []}
    spans = [*([ENTITY] if merged else [names.EVENT, names.TIMEX]), names.CONCEPT, names.SECTION]
    return [
        _layer(names.TOKEN, "span") | segments | {"cross_sentence": False},
        _layer(names.SENTENCE, "span") | segments | {"anchoring_mode": "TOKENS"},
        *(_layer(name, "span") for name in spans),
        _layer(names.LINK, "relation", ENTITY if merged else None),
        _layer(names.METADATA, "document-metadata"),
    ]


def tagsets(of_layers: list[Json]) -> list[Json]:
    return [feature["tag_set"] for layer in of_layers for feature in layer["features"] if "tag_set" in feature]


def _layer(name: str, kind: str, attached_to: str | None = None) -> Json:
    described = our_types()[name]
    features = described.features.items()
    return {
        "name": name,
        "uiName": name.rpartition(".")[2],
        "description": described.description,
        "type": kind,
        "built_in": False,
        "enabled": True,
        "readonly": False,
        "anchoring_mode": "CHARACTERS",
        "overlap_mode": "ANY_OVERLAP",
        "cross_sentence": True,
        "validation_mode": "NEVER",
        "attach_type": attached_to and {"name": attached_to},
        # INCEpTION adds "order" to a document's layers itself.
        "features": [_feature(*feature, attached_to) for feature in features if feature[0] != "order"],
    }


def _feature(name: str, declared: TypeFeature, attached_to: str | None) -> Json:
    feature = {
        "name": name,
        "uiName": name,
        "description": declared.description,
        # As strings, confidences keep every digit, and stay unset on what a user adds.
        "type": declared.range if declared.range == "uima.cas.Integer" else STRING,
        "enabled": True,
        "visible": name in _IN_LABEL,
        "required": name == "relType",
        "multi_value_mode": "NONE",
        "link_mode": "NONE",
    }
    if name in _ENDS:
        title, role = _ENDS[name]
        return feature | {"uiName": title, "type": f"{role}:{attached_to or ANNOTATION}", "visible": True}
    if name in TAGSETS:
        tags = [{"tag_name": tag} for tag in TAGSETS[name]]
        return feature | {"tag_set": {"name": name, "language": "en", "create_tag": False, "tags": tags}}
    return feature
