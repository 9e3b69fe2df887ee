"""A plugin that adds a type: medication doses, each with its amount, unit and drug. `--to doses` writes them."""

import csv
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from chronocas.plugin import EVENT, SENTENCE, TOKEN, Cas, Document, Format, Span, add, atomic, hookimpl, select

DOSE = "example.type.Dose"

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d{1,9})(?:\.\d{1,9})?|\.\d{1,9}"
# A part of a range or a ratio is no dose, and "1.2 mg/dL" and "5 mg per kg" are not amounts that were taken.
_NOT_BEFORE = r"(?<![\w.,/-])(?<!\d to )(?<!\d - )"
_NOT_AFTER = r"(?!\w| ?/| per (?:kg|kilo|d?l\b|ml\b))"


class Doses:
    """Find doses such as "25 mg", and give each the treatment that stands next to it."""

    requires = frozenset({TOKEN, SENTENCE, EVENT, f"{EVENT}:eventType"})
    provides = frozenset({DOSE, f"{DOSE}:amount", f"{DOSE}:unit", f"{DOSE}:drug"})

    @dataclass(frozen=True)
    class Config:
        units: tuple[str, ...] = ("mg", "mcg", "g", "mEq", "units", "puffs")
        reach: int = 2  # The most tokens between a dose and its drug.

    def __init__(self, config: Config) -> None:
        units = "|".join(map(re.escape, config.units))
        self._pattern = re.compile(f"{_NOT_BEFORE}({_NUMBER}) ?({units}){_NOT_AFTER}", re.IGNORECASE)
        self._reach = config.reach

    def process(self, cas: Cas) -> None:
        document = Document.of(cas)
        treatments = [event for event in document.spans(EVENT) if event.annotation.eventType == "TREATMENT"]
        starts = [treatment.start for treatment in treatments]
        for found in self._pattern.finditer(document.text):
            tokens = document.layout.positions(*found.span())
            following = bisect_left(starts, tokens.start)
            drug = next(self._drugs(treatments[max(following - 1, 0) : following + 1], tokens), None)
            amount = float(found[1].replace(",", ""))
            add(cas, DOSE, *found.span(), amount=amount, unit=found[2].lower(), drug=drug)

    def _drugs(self, neighbours: list[Span], dose: range) -> Iterator[str]:
        """The one before comes first: "aspirin 81 mg" is more usual than "81 mg of aspirin"."""
        for treatment in neighbours:
            gap = max(dose.start - treatment.stop, treatment.start - dose.stop)
            if dose.start in treatment.sentence and gap <= self._reach:
                yield treatment.text


def write_doses(cas: Cas, out: Path, stem: str) -> None:
    with atomic(out / "doses" / f"{stem}.csv") as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["begin", "end", "amount", "unit", "drug"])
        for dose in select(cas, DOSE):
            # A spreadsheet would run a cell that starts with one of these.
            table.writerow([dose.begin, dose.end, dose.amount, dose.unit, (dose.drug or "").lstrip("=+-@ ")])


@hookimpl
def chronocas_annotators() -> dict[str, type]:
    return {"doses": Doses}


@hookimpl
def chronocas_formats() -> list[Format]:
    return [Format("doses", "A table of doses for each note.", write_note=write_doses)]
