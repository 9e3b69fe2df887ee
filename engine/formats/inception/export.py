"""Reading a project's export: of each document, the one version that a person has finished."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cassis import Cas, TypeSystem

from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import Source, Unreadable
from chronocas.engine.formats.inception.archive import PROJECT_FILE, Files, unpacked_files, zipped_files
from chronocas.engine.formats.inception.profile import ENTITY
from chronocas.engine.formats.xmi.findings import check_findings
from chronocas.engine.formats.xmi.reading import from_xmi
from chronocas.engine.formats.xmi.types import TYPES_FILE
from chronocas.typesystem.access import mark_layer, metadata
from chronocas.typesystem.names import EVENT, LINK, TIMEX

log = logging.getLogger(__name__)

_CURATOR = "CURATION_USER"
_NOT_PEOPLE = ("INITIAL_CAS", _CURATOR)
_GOLD_OF = {ENTITY: (EVENT, TIMEX), EVENT: (EVENT,), TIMEX: (TIMEX,), LINK: (LINK,)}


@dataclass(frozen=True)
class FinishedDocument:
    name: str
    document: str
    xmi: bytes
    types: bytes | None
    gold: frozenset[str]  # The layers that the project has. Where one is empty, there was nothing to mark.

    def load(self, typesystem: TypeSystem) -> Cas:
        cas = from_xmi(self.xmi, typesystem, self.types, "its XMI")
        about = metadata(cas)
        about.noteId = about.noteId or re.sub(r"(?i)(?<=.)\.(xmi|txt)$", "", self.document)
        check_findings(cas, self.document)
        for layer in sorted(self.gold):
            mark_layer(cas, layer)
        return cas


def read_export(path: Path) -> Iterator[Source]:
    """`path` is the ZIP, or the folder that it was unpacked in."""
    if path.is_dir():
        yield from _documents(unpacked_files(path), path)
    else:
        with zipped_files(path, str(path)) as files:
            yield from _documents(files, path)


def _documents(files: Files, path: Path) -> Iterator[Source]:
    project_file = min(filter(PROJECT_FILE.fullmatch, files), key=len, default=None)
    if project_file is None:
        raise ChronocasError("not-a-project", f"{path} has no exportedproject.json. Export the whole project.")
    top = project_file[: project_file.rfind("/") + 1]
    files = {name.removeprefix(top): read for name, read in files.items()}
    try:
        project = json.loads(files[project_file.removeprefix(top)]())
        versions = _finished_versions(project)
        gold = frozenset(name for layer in project.get("layers") or () for name in _GOLD_OF.get(layer["name"], ()))
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise ChronocasError("not-a-project", f"{path} has a damaged {project_file}. Export it again.") from None

    finished = {document: routes for document, routes in versions.items() if routes}
    has_xmi = any(re.fullmatch(r"(annotation|curation)/.*\.(zip|xmi)", name) for name in files)
    if not has_xmi and (finished or any(name.startswith("annotation_ser/") for name in files)):
        raise _no_xmi(str(path))
    if not finished:
        problem = f"{path} has no finished document. Finish or curate some in INCEpTION, and export the project again."
        raise ChronocasError("nothing-finished", problem)
    if unfinished := len(versions) - len(finished):
        log.warning("%s: left out %d of %d documents, which are not finished.", path, unfinished, len(versions))
    for document, routes in finished.items():
        name = f"{document} in {path}"
        try:
            yield FinishedDocument(name, document, *_xmi_and_types(files, routes[0], name), gold)
        except ChronocasError as error:
            yield Unreadable(name, error)


def _finished_versions(project: dict[str, list[dict[str, str]]]) -> dict[str, list[str]]:
    """Where each document's finished versions are, best first: the curated one, and then the latest annotator's."""
    annotated = defaultdict(list)
    entries = project.get("annotation_documents") or []
    for entry in sorted(entries, key=lambda entry: (-int(entry.get("updated") or 0), entry["user"])):
        if entry.get("state") == "FINISHED" and entry["user"] not in _NOT_PEOPLE:
            annotated[entry["name"]].append(f"annotation/{entry['name']}/{entry['user']}")
    states = {document["name"]: document.get("state") for document in project["source_documents"]}
    return {
        name: [f"curation/{name}/{_CURATOR}"] * (state == "CURATION_FINISHED") + annotated[name]
        for name, state in sorted(states.items())
    }


def _xmi_and_types(files: Files, route: str, name: str) -> tuple[bytes, bytes | None]:
    if f"{route}.xmi" in files:
        types = files.get(f"{route.rpartition('/')[0]}/{TYPES_FILE}")
        return files[f"{route}.xmi"](), types() if types else None
    if f"{route}.zip" in files:
        with zipped_files(files[f"{route}.zip"](), name) as inner:
            types = next((read for file, read in inner.items() if file.lower().endswith(TYPES_FILE.lower())), None)
            for read in (read for file, read in inner.items() if file.endswith(".xmi")):
                return read(), types() if types else None
    raise _no_xmi(name)


def _no_xmi(name: str) -> ChronocasError:
    remedy = 'Export the project again, with "UIMA CAS XMI (XML 1.0)" as its secondary format.'
    return ChronocasError("no-xmi", f"{name} has no annotations in XMI. {remedy}")
