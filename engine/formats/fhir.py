"""FHIR DocumentReference resources as NDJSON, which is what a bulk export gives."""

import base64
import logging
import re
from collections import Counter
from collections.abc import Iterator
from email.message import Message
from pathlib import Path
from typing import Any

from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import Format, ReadOptions, Source, Unreadable
from chronocas.engine.formats.decoding import decode
from chronocas.engine.formats.jsonl import SUFFIXES, json_objects
from chronocas.engine.formats.rows import Row, RowSource

log = logging.getLogger(__name__)

_WITHDRAWN = ("entered-in-error", "superseded")
_PATIENT = re.compile(r"(?:^|/)Patient/([^/]+)")


def is_fhir(path: Path) -> bool:
    try:
        return "resourceType" in next((row.cells for row in json_objects(path, ReadOptions()) if row.cells), {})
    except (ChronocasError, OSError):
        return False


def read_fhir(path: Path, options: ReadOptions) -> Iterator[Source]:
    left_out: Counter[str] = Counter()
    for place, resource, error in json_objects(path, options):
        if error:
            yield Unreadable(place, error)
        elif resource.get("resourceType", "DocumentReference") != "DocumentReference":
            left_out["are not DocumentReferences"] += 1
        elif resource.get("status") in _WITHDRAWN or resource.get("docStatus") in _WITHDRAWN:
            left_out["are superseded, or were entered in error"] += 1
        else:
            yield _source(place, resource)
    for reason, count in left_out.items():
        log.warning("%s: left out %d resources that %s.", path, count, reason)


def _source(place: str, resource: dict[str, Any]) -> Source:
    name = resource["id"] if isinstance(resource.get("id"), str) else place
    try:
        return RowSource(Row(place, _cells(resource)))
    except ChronocasError as error:
        return Unreadable(name, ChronocasError(error.code, f"{place}: {error.message}"))
    except (AttributeError, LookupError, TypeError, ValueError):
        problem = f"{place} is not a valid DocumentReference. Check its content, subject, base64 and charset."
        return Unreadable(name, ChronocasError("bad-fhir", problem))


def _cells(resource: dict[str, Any]) -> dict[str, Any]:
    # Several contents are one document in several forms.
    for attachment in (content["attachment"] for content in resource["content"]):
        header = Message()
        header["Content-Type"] = attachment.get("contentType", "text/plain")
        if header.get_content_type() == "text/plain" and "data" in attachment:
            content = base64.b64decode("".join(attachment["data"].split()), validate=True)
            return {
                "note_id": resource.get("id"),
                "note_text": decode(content, header.get_content_charset()),
                "person_id": _person(resource.get("subject") or {}),
                # `date` is when the reference was made, which after a migration is long after the note.
                "note_date": attachment.get("creation") or resource.get("date"),
            }
    raise ChronocasError("no-text", "It has no text/plain data. Export the text inline, as a URL is never fetched.")


def _person(subject: dict[str, Any]) -> Any:
    reference = subject.get("reference", "")
    if patient := _PATIENT.search(reference):
        return patient[1]
    # "#p1" names a resource contained in this one, and means someone else in the next.
    own = not reference.startswith("#") and reference.removeprefix("urn:uuid:")
    return own or subject.get("identifier", {}).get("value")


FHIR = Format("fhir", "FHIR DocumentReference NDJSON.", suffixes=SUFFIXES, recognises=is_fhir, read=read_fhir)
