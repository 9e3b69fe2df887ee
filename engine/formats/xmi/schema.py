"""How XMI spells types and features, for the parser and the serializer alike."""

from enum import Enum, auto
from keyword import iskeyword

from cassis.typesystem import Feature, Type

XMI = "http://www.omg.org/XMI"
ID = f"{{{XMI}}}id"
INITIAL_VIEW = "_InitialView"

TOP = "uima.cas.TOP"
STRING = "uima.cas.String"
STRING_ARRAY = "uima.cas.StringArray"
FS_ARRAY = "uima.cas.FSArray"
ANNOTATION_BASE = "uima.cas.AnnotationBase"
ANNOTATION = "uima.tcas.Annotation"
DOCUMENT_ANNOTATION = "uima.tcas.DocumentAnnotation"
NULL, SOFA, VIEW = "uima.cas.NULL", "uima.cas.Sofa", "uima.cas.View"

_NO_PACKAGE = "uima.noNamespace"
_CASSIS_MEMBERS = ("xmiID", "get", "set", "get_covered_text")
_PRIMITIVES = ("String", "Integer", "Long", "Short", "Byte", "Float", "Double", "Boolean")
_ARRAYS = {f"uima.cas.{item}Array": item for item in (*_PRIMITIVES, "FS")}
_LISTS = {f"uima.cas.{item}List": item for item in ("String", "Integer", "Float", "FS")}


class Shape(Enum):
    SINGLE = auto()
    ELEMENTS = auto()  # What an array that is written on its own holds: a plain list.
    ARRAY = auto()  # An array or a linked list that nothing shares is written inside its owner.
    LIST = auto()


def layout(owner: Type, feature: Feature) -> tuple[Shape, str]:
    """A feature's shape, and what its items are: a primitive such as "Integer", or "FS" for references."""
    if owner.name in _ARRAYS:
        return Shape.ELEMENTS, _ARRAYS[owner.name]
    range_name = feature.rangeType.name
    if range_name in _ARRAYS and not feature.multipleReferencesAllowed:
        return Shape.ARRAY, _ARRAYS[range_name]
    if range_name in _LISTS and not feature.multipleReferencesAllowed:
        return Shape.LIST, _LISTS[range_name]
    if is_string(feature.rangeType):
        return Shape.SINGLE, "String"
    item = range_name.removeprefix("uima.cas.")
    return Shape.SINGLE, item if item in _PRIMITIVES else "FS"


def is_string(declared: Type) -> bool:
    """A subtype of String only restricts its values."""
    return declared.name == STRING or getattr(declared.supertype, "name", None) == STRING


def type_name(tag: str) -> str:
    """The tag "{http:///uima/tcas.ecore}Annotation" names uima.tcas.Annotation."""
    namespace, _, name = tag.rpartition("}")
    package = namespace.removeprefix("{http:///").removesuffix(".ecore").replace("/", ".")
    return name if package in (_NO_PACKAGE, "") else f"{package}.{name}"


def namespace_of(name: str) -> str:
    return f"http:///{(name.rpartition('.')[0] or _NO_PACKAGE).replace('.', '/')}.ecore"


def tag_of(name: str) -> str:
    return f"{{{namespace_of(name)}}}{name.rpartition('.')[2]}"


def declared_name(feature: str) -> str:
    """cassis makes each feature an argument and an attribute, and itself renames only "type" and "self"."""
    return f"{feature}_" if iskeyword(feature) or feature in _CASSIS_MEMBERS else feature


def xml_name(feature: str) -> str:
    """In Python, features such as "type" and "from" carry an underscore."""
    stem = feature.removesuffix("_")
    return stem if stem in ("type", "self") or declared_name(stem) != stem else feature
