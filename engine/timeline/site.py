"""The `html` format: a page for each patient, and an index of them."""

from html import escape
from itertools import chain, count
from pathlib import Path
from urllib.parse import quote

from chronocas.engine.files import atomic
from chronocas.engine.formats.base import Format, Results
from chronocas.engine.runner.stems import MARK, plain_stem
from chronocas.engine.timeline.pages import Page, asset, opening

_INDEX = "index.html"
_SIGNATURE = b'<meta name="generator" content="chronocas">'


def _write(results: Results, out: Path) -> None:
    folder = out / "html"
    taken = {_INDEX: _INDEX}
    top, bottom = asset("index.html").split("$rows\n")
    with atomic(folder / _INDEX) as scratch, scratch.open("w", encoding="utf-8", errors="replace", newline="") as index:
        index.write(opening("Patients") + top)
        for notes in results.by_patient():
            name = _claim_name(notes[0].person_id or notes[0].note_id, taken)
            page = Page(notes, _INDEX)
            page.save(folder / name)
            dates = [entry.date for entry in page.entries if entry.date] or [""]
            cells = len(notes), len(page.entries), dates[0], dates[-1]
            link = f'<th scope="row"><a href="{quote(name)}">{escape(page.title)}</a></th>'
            index.write(f"<tr>{link}{''.join(f'<td>{escape(str(cell))}</td>' for cell in cells)}</tr>\n")
        index.write(bottom)
    for path in folder.glob("*.html"):
        if path.is_file() and not _is_current(path, taken) and _is_ours(path):
            path.unlink()  # The page of a patient who is no longer in the results.


def _claim_name(patient: str, taken: dict[str, str]) -> str:
    """A file name that no other page has, even if case is ignored."""
    stem = plain_stem(patient)
    stems = chain([stem], (f"{stem}{MARK}{number}" for number in count(len(taken))))
    name = next(name for each in stems if (name := f"{each}.html").lower() not in taken)
    taken[name.lower()] = name
    return name


def _is_current(path: Path, taken: dict[str, str]) -> bool:
    name = taken.get(path.name.lower())
    return name is not None and path.samefile(path.with_name(name))


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return _SIGNATURE in file.read(200)


HTML = Format("html", "A page for each patient, with a timeline and the highlighted notes.", write_corpus=_write)
