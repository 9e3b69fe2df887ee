"""Reading XMI as a note: with our types, an id and checked metadata, whoever wrote it."""

import re
from dataclasses import dataclass
from pathlib import Path

from cassis import Cas, TypeSystem

from chronocas.engine.conversion import METADATA_FEATURES
from chronocas.engine.dates import read_date
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.ctakes.reading import adopt_ctakes
from chronocas.engine.formats.ctakes.types import with_ctakes_types
from chronocas.engine.formats.inception.profile import ENTITY, split_entities
from chronocas.engine.formats.xmi.findings import check_findings
from chronocas.engine.formats.xmi.inference import DKPRO_METADATA
from chronocas.engine.formats.xmi.loading import as_bytes, load_xmi
from chronocas.engine.formats.xmi.schema import INITIAL_VIEW, SOFA, tag_of
from chronocas.engine.formats.xmi.types import with_type_xml, with_types_beside
from chronocas.engine.pipeline import check_length
from chronocas.engine.records import DATE_FIELDS
from chronocas.engine.xml import Element, parse_xml
from chronocas.typesystem.access import metadata
from chronocas.typesystem.names import EVENT, FORMAT_VERSION, LINK, METADATA, TIMEX

_INCEPTION_METADATA = "de.tudarmstadt.ukp.clarin.webanno.api.type.CASMetadata"


@dataclass(frozen=True)
class XmiSource:
    path: Path

    @property
    def name(self) -> str:
        return str(self.path)

    def load(self, typesystem: TypeSystem) -> Cas:
        cas = read_note(parse_xml(self.path), with_types_beside(self.path, typesystem), self.name)
        check_findings(cas, self.name)
        about = metadata(cas)
        about.noteId = about.noteId or _dkpro_id(cas) or self.path.stem
        return cas


def from_xmi(
    xmi: str | bytes, typesystem: TypeSystem, their_types: str | bytes | None = None, name: str = "the XMI"
) -> Cas:
    """A note with at least the types of `typesystem`. `their_types` is the XML of the type system that came with it."""
    if their_types:
        typesystem = with_type_xml(as_bytes(their_types), typesystem)
    return read_note(parse_xml(as_bytes(xmi), name), typesystem, name)


def read_note(root: Element, typesystem: TypeSystem, name: str) -> Cas:
    _check_version(root, name)
    for sofa in root.iterchildren(tag_of(SOFA)):  # Before cassis indexes each character of the text.
        if sofa.get("sofaID", INITIAL_VIEW) == INITIAL_VIEW:
            check_length(sofa.get("sofaString", ""))
    _unset_blanks(root)
    split_entities(root)
    cas = load_xmi(root, with_ctakes_types(root, typesystem), name)
    adopt(cas, name)
    return cas


def adopt(cas: Cas, name: str) -> None:
    """Make a note of a CAS that has our types, whoever filled it."""
    if cas.sofa_string is None:
        raise ChronocasError("no-text", f"{name} has no text in _InitialView, the one view that is annotated.")
    _check_metadata(cas, name)
    adopt_ctakes(cas)


def _check_version(root: Element, name: str) -> None:
    """This comes before parsing, which a later format might fail for other reasons."""
    for element in root.iterchildren(tag_of(METADATA)):
        version = element.get("formatVersion", "")[:9]
        if version.isdecimal() and int(version) > FORMAT_VERSION:
            raise ChronocasError("newer-format", f"{name} was written by a later release. Upgrade chronocas.")


def _unset_blanks(root: Element) -> None:
    """A field that someone has cleared in INCEpTION can come back as an empty string."""
    for element in root.iterchildren(*map(tag_of, (METADATA, ENTITY, EVENT, TIMEX, LINK))):
        for feature in [feature for feature, value in element.items() if not value]:
            del element.attrib[feature]


def _check_metadata(cas: Cas, name: str) -> None:
    """People edit these fields by hand in INCEpTION."""
    about = metadata(cas)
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
        found: str | None = about["documentTitle" if from_inception else "documentId"]
        return found
    return None
