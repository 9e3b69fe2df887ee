"""The `ctakes` format. cTAKES's own output is read as `xmi`."""

from chronocas.engine.formats.base import Format
from chronocas.engine.formats.ctakes.writing import write_ctakes

CTAKES = Format("ctakes", "XMI in the types of Apache cTAKES.", write_note=write_ctakes)
