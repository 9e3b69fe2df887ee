"""The `xmi` format."""

from chronocas.engine.formats.base import Format
from chronocas.engine.formats.xmi.reading import XmiSource
from chronocas.engine.formats.xmi.writing import write_xmi

XMI = Format(
    "xmi",
    "UIMA CAS XMI: the whole CAS, a note per file.",
    suffixes=(".xmi",),
    read=lambda path, _: iter([XmiSource(path)]),
    write_note=write_xmi,
)
