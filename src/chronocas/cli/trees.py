"""`--trees`: a folder of Penn Treebank files that go with the notes."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import click
from cassis import Cas, TypeSystem

from chronocas.cli.options import read_sources
from chronocas.engine.formats.base import ReadOptions, Source
from chronocas.engine.registry import Registry
from chronocas.typesystem.access import metadata

log = logging.getLogger(__name__)

_SUFFIXES = (".mrg", ".tree", ".xml.tree")


@dataclass(frozen=True)
class GivenTrees:
    """Gives a note its trees, or returns a remark if it has none."""

    folder: Path

    def __call__(self, cas: Cas) -> str | None:
        from chronocas.annotators.syntax.alignment import align_trees

        note_id = metadata(cas).noteId
        stays_inside = not Path(note_id).anchor and ".." not in Path(note_id).parts
        for path in (self.folder / f"{note_id}{suffix}" for suffix in _SUFFIXES if stays_inside):
            if os.path.isfile(path):  # noqa: PTH113  Path.is_file raises if the id is too long for a name.
                align_trees(cas, path)
                return None
        return f"had no file in {self.folder}"


def beside_trees(reading: ReadOptions, trees: Path | None) -> ReadOptions:
    """Tree files may lie among the notes, where they would otherwise be read as notes too."""
    return replace(reading, not_notes=_SUFFIXES) if trees else reading


def read_gold(paths: Iterable[Path], registry: Registry, reading: ReadOptions, trees: Path | None) -> Iterator[Source]:
    """Notes that get their trees as they are loaded. Those with none are counted when the command ends."""
    sources = read_sources(paths, registry, beside_trees(reading, trees))
    if trees is None:
        return sources
    treeless: set[str] = set()

    @click.get_current_context().call_on_close
    def report() -> None:
        if treeless:
            log.warning('%d notes had no file in %s, such as "%s".', len(treeless), trees, min(treeless))

    return (_WithTrees(source, GivenTrees(trees), treeless) for source in sources)


@dataclass(frozen=True)
class _WithTrees:
    source: Source
    give_trees: GivenTrees
    treeless: set[str]

    @property
    def name(self) -> str:
        return self.source.name

    def load(self, typesystem: TypeSystem) -> Cas:
        cas = self.source.load(typesystem)
        if self.give_trees(cas):
            self.treeless.add(metadata(cas).noteId)
        return cas
