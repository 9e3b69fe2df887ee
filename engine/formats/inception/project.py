"""Writing a project that INCEpTION can import."""

import json
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cassis import Cas
from lxml import etree

from chronocas.engine.conversion import to_cas
from chronocas.engine.files import atomic
from chronocas.engine.formats.inception.layers import layers, tagsets
from chronocas.engine.formats.inception.translation import merged_xml
from chronocas.engine.formats.xmi.writing import to_xmi
from chronocas.engine.notes import Note
from chronocas.engine.pipeline import Pipeline
from chronocas.engine.plan import make_plan
from chronocas.typesystem.access import clear_layer
from chronocas.typesystem.names import SECTION, SENTENCE, TOKEN

log = logging.getLogger(__name__)

MOST_SENTENCES = 20_000  # INCEpTION's default limit.


def write_project(notes: Iterable[Note], path: Path, merged: bool = True) -> None:
    """Tags, lemmas and trees stay out of it: nobody corrects them, so they must not come back as gold."""
    names = _DocumentNames()
    with atomic(path) as scratch, ZipFile(scratch, "w") as archive:
        for note, cas in _segmented(notes):
            xmi = etree.tostring(merged_xml(cas), encoding="UTF-8", xml_declaration=True) if merged else to_xmi(cas)
            _store(archive, f"source/{names.add(note.note_id)}", xmi)
        project_layers = layers(merged)
        project = {
            "name": "chronocas",
            "mode": "ANNOTATION",
            "version": 1,
            "layers": project_layers,
            "tag_sets": tagsets(project_layers),
            "source_documents": [{"name": name, "format": "xmi", "state": "NEW"} for name in names.given],
            "annotation_documents": [],
            "project_permissions": [],
        }
        _store(archive, "exportedproject.json", json.dumps(project, indent=1))


def _segmented(notes: Iterable[Note]) -> Iterator[tuple[Note, Cas]]:
    """With our tokens and sentences. INCEpTION would otherwise make its own, and training would then use those."""
    segmenter = Pipeline(make_plan("chronocas.descriptors.Segmentation"))
    for note in notes:
        cas = to_cas(note, segmenter.plan.typesystem)
        segmenter.process(cas)
        if note.sections is None:
            clear_layer(cas, SECTION)
        if not cas.select(TOKEN):
            log.warning("%s is empty, which INCEpTION refuses, so the project leaves it out.", note.note_id)
            continue
        if len(cas.select(SENTENCE)) > MOST_SENTENCES:
            log.warning("%s has over %d sentences. Raise INCEpTION's limit to open it.", note.note_id, MOST_SENTENCES)
        yield note, cas


def _store(archive: ZipFile, name: str, content: str | bytes) -> None:
    """With no time stamp, so that the same notes give the same file."""
    archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


class _DocumentNames:
    """INCEpTION refuses many characters in a name. The true id is in the document's metadata."""

    def __init__(self) -> None:
        self.given: list[str] = []
        self._uses: Counter[str] = Counter()

    def add(self, note_id: str) -> str:
        stem = re.sub(r"^[.-]|[^A-Za-z0-9.-]|\.(?=\.|$)", "_", note_id[:100]) or "_"
        self._uses[stem.lower()] += 1
        uses = self._uses[stem.lower()]
        self.given.append(f"{stem}.xmi" if uses == 1 else f"{stem}({uses}).xmi")
        return self.given[-1]
