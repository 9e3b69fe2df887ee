"""Typed access to a CAS."""

from collections.abc import Iterable
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeAlias

from cassis import Cas, TypeSystem, load_typesystem
from sortedcontainers import SortedKeyList

from chronocas.typesystem.names import FORMAT_VERSION, LINK, METADATA

TYPE_SYSTEM_FILE = Path(__file__).with_name("TypeSystem.xml")

# cassis makes each type's class at run time, so a type checker cannot know the features.
Annotation: TypeAlias = Any

# What INCEpTION trims, as the body of a character class. No annotation may begin or end with one of these.
BLANK = r"\s\u2000-\u200f\u2028-\u202f\u2060-\u206f\ufeff"

offsets = attrgetter("begin", "end")
_INDEX_ORDER = attrgetter("begin", "end", "xmiID")  # The same as cassis's own.


@cache
def default_typesystem() -> TypeSystem:
    return load_typesystem(TYPE_SYSTEM_FILE)


def select(cas: Cas, type_name: str) -> list[Annotation]:
    """A type's annotations in text order. cassis's own order holds only within one subtype."""
    return sorted(cas.select(type_name), key=offsets)


def add(cas: Cas, type_name: str, begin: int, end: int, /, **features: object) -> Annotation:
    annotation = cas.typesystem.get_type(type_name)(begin=begin, end=end, **features)
    cas.add(annotation)
    return annotation


def add_many(cas: Cas, annotations: Iterable[Annotation]) -> None:
    """Add new annotations of one type. cassis's `add_all` is slow, as it checks and indexes each alone."""
    if not (made := list(annotations)):
        return
    sofa, indexes, name = cas.get_sofa(), cas._current_view.type_index, made[0].type.name
    for annotation in made:
        annotation.xmiID, annotation.sofa = cas._get_next_xmi_id(), sofa
    indexes[name] = SortedKeyList([*indexes[name], *made], key=_INDEX_ORDER)


def add_link(
    cas: Cas, source: Annotation, relation: str, target: Annotation, confidence: float | None = None
) -> Annotation:
    """INCEpTION requires a relation to have its target's offsets."""
    return add(cas, LINK, *offsets(target), Governor=source, Dependent=target, relType=relation, confidence=confidence)


def metadata(cas: Cas) -> Annotation:
    """The note's one NoteMetadata, which is added if it is missing."""
    if existing := cas.select(METADATA):
        return existing[0]
    created = cas.typesystem.get_type(METADATA)(order=0, formatVersion=FORMAT_VERSION)
    cas.add(created)
    return created


def has_layer(cas: Cas, type_name: str) -> bool:
    """Whether the type has been looked for, even if nothing was found."""
    return bool(cas.select(type_name)) or type_name in (metadata(cas).emptyLayers or "").split()


def mark_layer(cas: Cas, type_name: str) -> None:
    """Record that the type has been looked for, so that an empty layer counts as given."""
    if not has_layer(cas, type_name):
        note = metadata(cas)
        note.emptyLayers = f"{note.emptyLayers or ''} {type_name}".lstrip()


def clear_layer(cas: Cas, type_name: str) -> None:
    """Remove a type's annotations, the references to them, and the relations that would lose an end."""
    removed = {id(annotation): annotation for annotation in cas.select(type_name)}
    for annotation in removed.values():
        cas.remove(annotation)
    # cassis still writes a removed annotation while anything refers to it.
    for other in cas.select_all_fs() if removed else ():
        stale = [feature.name for feature in other.type.all_features if id(other[feature.name]) in removed]
        if "Governor" in stale or "Dependent" in stale:
            cas.remove(other)
        for name in stale:
            other[name] = None
    note = metadata(cas)
    note.emptyLayers = " ".join(name for name in (note.emptyLayers or "").split() if name != type_name) or None
