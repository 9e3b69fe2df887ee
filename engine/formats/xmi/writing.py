"""Writing a folder of XMI files, with one type system that covers them all."""

from functools import lru_cache
from pathlib import Path

from cassis import Cas, TypeSystem

from chronocas.engine.descriptor.types import read_type_file
from chronocas.engine.files import atomic
from chronocas.engine.formats.xmi.consistency import consistent
from chronocas.engine.formats.xmi.serializer import serialize
from chronocas.engine.formats.xmi.types import TYPES_FILE, covering, describe, types_xml


def to_xmi(cas: Cas) -> str:
    """The whole CAS, in a form that obeys INCEpTION's rules. The CAS itself is left as it is."""
    return serialize(consistent(cas))


def write_xmi(cas: Cas, out: Path, stem: str) -> None:
    write_in_folder(to_xmi(cas), cas.typesystem, out / "xmi", stem)


def write_in_folder(xmi: str, typesystem: TypeSystem, folder: Path, stem: str) -> None:
    """The types go first, so that the folder never holds a file that they do not cover."""
    path = (folder / TYPES_FILE).absolute()
    if not path.exists():
        _add_types(typesystem, path)
    _add_types_once(typesystem, path, path.stat().st_mtime_ns)
    with atomic(folder / f"{stem}.xmi") as scratch:
        scratch.write_bytes(xmi.encode())


@lru_cache(32)
def _add_types_once(typesystem: TypeSystem, path: Path, _modified: int) -> None:
    _add_types(typesystem, path)


def _add_types(typesystem: TypeSystem, path: Path) -> None:
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.parent.with_name(f".{path.parent.name}.lock")):  # Other workers may be adding theirs.
        written = path.read_bytes() if path.exists() else None
        xml = types_xml(describe(typesystem))
        if written and xml != written:
            xml = types_xml(describe(covering([*read_type_file(path), *describe(typesystem)])))
        if xml != written:
            with atomic(path) as scratch:
                scratch.write_bytes(xml)
