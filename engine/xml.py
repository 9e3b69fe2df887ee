"""Parsing XML from outside, safely."""

import io
from pathlib import Path

from lxml import etree

from chronocas.engine.errors import ChronocasError

Element = etree._Element


def parse_xml(source: Path | bytes, name: str | None = None) -> Element:
    """The root element. A document type is refused, because its entities could read files or expand without bound."""
    name = name or str(source if isinstance(source, Path) else "the XML")
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True)
    try:
        tree = etree.parse(io.BytesIO(source.read_bytes() if isinstance(source, Path) else source), parser)
    except OSError as error:
        raise ChronocasError("unreadable", f"{name} cannot be read: {error.strerror}.") from None
    except etree.XMLSyntaxError as error:
        # The parser's own message can quote the note, so only its error's name is passed on.
        fault = error.error_log.last_error.type_name.removeprefix("ERR_") if error.error_log else "empty"  # type: ignore[attr-defined]
        raise ChronocasError(
            "broken-xml",
            f"{name} line {error.lineno} is not well-formed XML ({fault.lower().replace('_', ' ')}). "
            "Repair the file, or export it again.",
        ) from None
    if tree.docinfo.doctype:  # type: ignore[union-attr]
        raise ChronocasError("unsafe-xml", f"{name} has a <!DOCTYPE>, which is not allowed. Remove it.")
    return tree.getroot()
