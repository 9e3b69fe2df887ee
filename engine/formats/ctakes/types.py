"""The names of cTAKES's types. TypeSystem.xml, beside this file, declares those that we write."""

from pathlib import Path

from cassis import Cas, TypeSystem

from chronocas.engine.formats.xmi.schema import namespace_of
from chronocas.engine.formats.xmi.types import with_type_file
from chronocas.engine.xml import Element
from chronocas.typesystem.access import Annotation

PREFIX = "org.apache.ctakes.typesystem.type."
DECLARATIONS = Path(__file__).with_name("TypeSystem.xml")

SEGMENT = f"{PREFIX}textspan.Segment"
SENTENCE = f"{PREFIX}textspan.Sentence"
TOKEN = f"{PREFIX}syntax.BaseToken"
WORD = f"{PREFIX}syntax.WordToken"
NUMBER = f"{PREFIX}syntax.NumToken"
PUNCTUATION = f"{PREFIX}syntax.PunctuationToken"
SYMBOL = f"{PREFIX}syntax.SymbolToken"
CHUNK = f"{PREFIX}syntax.Chunk"
EVENT_MENTION = f"{PREFIX}textsem.EventMention"
MEDICATION = f"{PREFIX}textsem.MedicationMention"
DISORDER = f"{PREFIX}textsem.DiseaseDisorderMention"
SYMPTOM = f"{PREFIX}textsem.SignSymptomMention"
PROCEDURE = f"{PREFIX}textsem.ProcedureMention"
LAB = f"{PREFIX}textsem.LabMention"
TIME_MENTION = f"{PREFIX}textsem.TimeMention"
EVENT = f"{PREFIX}refsem.Event"
EVENT_PROPERTIES = f"{PREFIX}refsem.EventProperties"
TIME = f"{PREFIX}refsem.Time"
CONCEPT = f"{PREFIX}refsem.UmlsConcept"
RELATION = f"{PREFIX}relation.TemporalTextRelation"
ARGUMENT = f"{PREFIX}relation.RelationArgument"
DOCUMENT_ID = f"{PREFIX}structured.DocumentID"
DOCUMENT_PATH = f"{PREFIX}structured.DocumentPath"
METADATA = f"{PREFIX}structured.Metadata"
SOURCE = f"{PREFIX}structured.SourceData"
DEMOGRAPHICS = f"{PREFIX}structured.Demographics"

_NAMESPACE = namespace_of(PREFIX).removesuffix(".ecore")


def with_ctakes_types(root: Element, typesystem: TypeSystem) -> TypeSystem:
    """cTAKES often leaves no type system beside its output. Which types are events cannot be inferred from a file."""
    is_used = any(namespace.startswith(_NAMESPACE) for namespace in root.nsmap.values())
    return with_type_file(DECLARATIONS, typesystem) if is_used else typesystem


def found(cas: Cas, type_name: str) -> list[Annotation]:
    """A type's structures in the order in which they were made, or none if the type is not declared."""
    structures = cas.select(type_name) if cas.typesystem.contains_type(type_name) else []
    return sorted(structures, key=lambda structure: structure.xmiID)
