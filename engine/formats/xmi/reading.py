"""Reading XMI as a note: with our types, an id and checked metadata, whoever wrote it."""

import re
from dataclasses import dataclass
from pathlib import Path

from cassis import Cas, TypeSystem

from chronocas.engine.conversion import METADATA_FEATURES
from chronocas.engine.dates import read_date
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.xmi.inference import DKPRO_METADATA, with_inferred_types
from chronocas.engine.formats.xmi.parser import parse
from chronocas.engine.formats.xmi.schema import XMI, namespace_of
from chronocas.engine.formats.xmi.serializer import serialize
from chronocas.engine.formats.xmi.types import describe, extend, with_type_xml, with_types_beside
from chronocas.engine.records import DATE_FIELDS
from chronocas.engine.xml import Element, parse_xml
from chronocas.typesystem.access import metadata
from chronocas.typesystem.names import FORMAT_VERSION, METADATA

_INCEPTION_METADATA = "de.tudarmstadt.ukp.clarin.webanno.api.type.CASMetadata"


@dataclass(frozen=True)
class XmiSource:
    path: Path

    @property
    def name(self) -> str:
        return str(self.path)

    def load(self, typesystem: TypeSystem) -> Cas:
        cas = read_note(parse_xml(self.path), with_types_beside(self.path, typesystem), self.name)
        about = metadata(cas)
        about.noteId = about.noteId or _dkpro_id(cas) or self.path.stem
        return cas


def from_xmi(
    xmi: str | bytes, typesystem: TypeSystem, their_types: str | bytes | None = None, name: str = "the XMI"
) -> Cas:
    """A note with at least the types of `typesystem`. `their_types` is the XML of the type system that came with it."""
    if their_types:
        typesystem = with_type_xml(_as_bytes(their_types), typesystem)
    return read_note(parse_xml(_as_bytes(xmi), name), typesystem, name)


def load_xmi(xmi: str | bytes | Element, typesystem: TypeSystem, name: str = "the XMI") -> Cas:
    """The CAS just as it is written, with nothing added or translated. Types that are not declared are inferred."""
    root = parse_xml(_as_bytes(xmi), name) if isinstance(xmi, str | bytes) else xmi
    if root.tag != f"{{{XMI}}}XMI":
        raise ChronocasError("not-xmi", f"{name} is XML, but not XMI. Export it as UIMA CAS XMI.")
    return parse(root, with_inferred_types(root, typesystem, name), name)


def with_types(cas: Cas, typesystem: TypeSystem) -> Cas:
    """The CAS itself if it has all these types and their features, or else an equal CAS that has."""
    if cas.typesystem is typesystem or extend(cas.typesystem, describe(typesystem)) is cas.typesystem:
        return cas
    copy = load_xmi(serialize(cas), extend(typesystem, describe(cas.typesystem)), "the CAS")
    for sofa in cas.sofas:
        copy.get_view(sofa.sofaID).sofa_string = sofa.sofaString  # XML cannot carry every character.
    return copy.get_view(cas.get_sofa().sofaID)


def read_note(root: Element, typesystem: TypeSystem, name: str) -> Cas:
    _check_version(root, name)
    cas = load_xmi(root, typesystem, name)
    if cas.sofa_string is None:
        raise ChronocasError("no-text", f"{name} has no text in _InitialView, the one view that is annotated.")
    _check_metadata(cas, name)
    return cas


def _as_bytes(xml: str | bytes) -> bytes:
    """Text is already decoded, whatever its declaration says."""
    return re.sub(r"^\ufeff?\s*<\?xml[^>]*>", "", xml).encode(errors="replace") if isinstance(xml, str) else xml


def _check_version(root: Element, name: str) -> None:
    """This comes before parsing, which a later format might fail for other reasons."""
    for element in root.iterchildren(f"{{{namespace_of(METADATA)}}}{METADATA.rpartition('.')[2]}"):
        version = element.get("formatVersion", "")[:9]
        if version.isdecimal() and int(version) > FORMAT_VERSION:
            raise ChronocasError("newer-format", f"{name} was written by a later release. Upgrade chronocas.")


def _check_metadata(cas: Cas, name: str) -> None:
    """People edit these fields by hand in INCEpTION."""
    about = metadata(cas)
    about.personId = about.personId or None
    for feature in (METADATA_FEATURES[field] for field in DATE_FIELDS):
        about[feature] = read_date(about[feature], f"{feature} in {name}")
    for entry in (about.replacedCharacters or "").split():
        match = re.fullmatch(r"(\d{1,10}):[0-9a-f]{1,4}", entry)
        if not match or int(match[1]) >= len(cas.sofa_string):
            raise ChronocasError("broken-xmi", f"{name} has replacedCharacters that do not fit its text. Clear them.")


def _dkpro_id(cas: Cas) -> str | None:
    for about in cas.select(DKPRO_METADATA) if cas.typesystem.contains_type(DKPRO_METADATA) else ():
        # INCEpTION puts the user's name in documentId.
        from_inception = cas.typesystem.contains_type(_INCEPTION_METADATA)
        found = about["documentTitle"] if from_inception else about["documentId"]
        return found if isinstance(found, str) else found and str(found.xmiID)
    return None
