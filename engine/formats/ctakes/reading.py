"""Giving a CAS from cTAKES our events, concepts, times and links. Its own annotations stay as they are."""

import logging
import re
from collections.abc import Collection

from cassis import Cas

from chronocas.engine.conversion import EVENT_FEATURES
from chronocas.engine.dates import read_date
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats import thyme
from chronocas.engine.formats.ctakes import types
from chronocas.engine.formats.ctakes.types import found
from chronocas.engine.notes import Event
from chronocas.typesystem import names
from chronocas.typesystem.access import Annotation, add, add_link, has_layer, metadata, offsets

log = logging.getLogger(__name__)

_FROM_DICTIONARY = 1  # A discoveryTechnique.
_CATEGORIES = {types.DISORDER: "PROBLEM", types.SYMPTOM: "PROBLEM", types.LAB: "TEST", types.MEDICATION: "TREATMENT"}
_PROCEDURES = {"T059": "TEST", "T060": "TEST", "T061": "TREATMENT"}
_DAY = r"[12]\d{3}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01])(T\d\d:\d\d)?)?)?"
_VALUE = re.compile(rf"{_DAY}|(R\d*)?P([\d.]+[YMWD]|T[\d.]+[HMS])|R\d+")


def adopt_ctakes(cas: Cas) -> None:
    """A layer that the CAS already has in our types is left alone, so a second run doubles nothing."""
    if not cas.typesystem.contains_type(types.EVENT_MENTION):
        return
    _adopt_metadata(cas)
    ours: dict[int, Annotation] = {}  # By the identity of cTAKES's mention.
    if not has_layer(cas, names.EVENT):
        wants_concepts = not has_layer(cas, names.CONCEPT)
        for mentions in _same_events(found(cas, types.EVENT_MENTION)):
            ours |= dict.fromkeys(map(id, mentions), _add_event(cas, mentions, wants_concepts))
    if not has_layer(cas, names.TIMEX):
        ours |= {id(m): _add_time(cas, m) for m in found(cas, types.TIME_MENTION) if m.begin < m.end}
    if not has_layer(cas, names.LINK):
        _add_links(cas, ours)


def _adopt_metadata(cas: Cas) -> None:
    about = metadata(cas)
    about.noteId = about.noteId or _first(found(cas, types.DOCUMENT_ID), "documentID")
    # A reader of files has only a time stamp for the date, and a folder's name for the patient.
    if found(cas, types.DOCUMENT_PATH):
        return
    theirs = found(cas, types.METADATA)
    about.personId = about.personId or _first(theirs, "patientIdentifier")
    dates = {
        "noteDate": _first(theirs, "sourceData.sourceOriginalDate")
        or _first(found(cas, types.SOURCE), "sourceOriginalDate"),
        "birthDate": _first(theirs, "demographics.birthDate"),
    }
    for feature, written in dates.items():
        try:
            about[feature] = about[feature] or read_date(written, feature)
        except ChronocasError:
            log.warning("%s: cTAKES's %s is not a clear date. Give it with --metadata.", about.noteId, feature)


def _same_events(mentions: list[Annotation]) -> list[list[Annotation]]:
    """The dictionary finds "hernias" inside "abdominal hernias", and may negate only the longer. They are one event."""
    groups: list[list[Annotation]] = []
    widest: list[Annotation] = []  # The group of the dictionary's match that reaches furthest.
    for mention in sorted(mentions, key=lambda m: (m.begin, -m.end, m.discoveryTechnique != _FROM_DICTIONARY)):
        if widest and mention.end <= widest[0].end:
            widest.append(mention)
        elif mention.begin < mention.end:
            groups.append([mention])
            if mention.discoveryTechnique == _FROM_DICTIONARY:
                widest = groups[-1]
    return groups


def _add_event(cas: Cas, mentions: list[Annotation], wants_concepts: bool) -> Annotation:
    main = mentions[0]
    whole = [mention for mention in mentions if offsets(mention) == offsets(main)]
    concepts = [c for mention in whole for c in mention["ontologyConceptArr.elements"] or () if c and c["cui"]]
    if wants_concepts:
        for (cui, tui), concept in {(concept.cui, concept.tui): concept for concept in concepts}.items():
            add(cas, names.CONCEPT, *offsets(main), cui=cui, tui=tui, preferredName=concept.preferredText)
    event = Event(
        "",
        *offsets(main),
        polarity={-1: "NEG", 1: "POS"}.get(main.polarity or _first(mentions, "event.properties.polarity")),
        experiencer=(main.subject and ("PATIENT" if main.subject == "patient" else "OTHER")) or None,
        doc_time_rel=_property(mentions, "docTimeRel", names.DOC_TIME_RELATIONS),
        contextual_modality=_property(mentions, "contextualModality", names.CONTEXTUAL_MODALITIES),
        thyme_type=_property(mentions, "category", names.THYME_TYPES),
    )
    event.category = _category(main, concepts) or ("EVIDENTIAL" if event.thyme_type == "EVIDENTIAL" else None)
    # The flags cannot tell what happened from what is planned, so without one the modality is left to our classifier.
    flagged = "CONDITIONAL" if main.conditional or main.generic else "POSSIBLE" if main.uncertainty else None
    event.modality = flagged or thyme.modality(event)
    return add(cas, names.EVENT, *offsets(main), **{to: getattr(event, name) for name, to in EVENT_FEATURES.items()})


def _category(mention: Annotation, concepts: list[Annotation]) -> str | None:
    if mention.type.name == types.PROCEDURE:
        return next((_PROCEDURES[concept.tui] for concept in concepts if concept.tui in _PROCEDURES), None)
    return _CATEGORIES.get(mention.type.name)


def _add_time(cas: Cas, mention: Annotation) -> Annotation:
    kind, value = thyme.time_kind(mention.timeClass), mention["time.normalizedForm"] or ""
    return add(
        cas,
        names.TIMEX,
        *offsets(mention),
        timexType=kind if kind in names.TIME_KINDS else None,
        value=value if _VALUE.fullmatch(value) else None,
    )


def _add_links(cas: Cas, ours: dict[int, Annotation]) -> None:
    seen = set()
    for relation in found(cas, types.RELATION):
        source, target = ours.get(id(relation["arg1.argument"])), ours.get(id(relation["arg2.argument"]))
        link = id(source), relation.category, id(target)
        if source and target and source is not target and relation.category in names.RELATIONS and link not in seen:
            seen.add(link)
            add_link(cas, source, relation.category, target, relation.confidence or None)


def _property(mentions: list[Annotation], name: str, choices: Collection[str]) -> str | None:
    value: str | None = _first(mentions, f"event.properties.{name}")
    return value if value in choices else None


def _first(structures: list[Annotation], route: str) -> Annotation:
    return next(filter(None, (structure[route] for structure in structures)), None)
