"""A search's results so far. The search is deterministic, so it resumes by running again and reading them back."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from chronocas.engine.errors import ChronocasError
from chronocas.engine.files import atomic

FORMAT_VERSION = 1


class Journal:
    """JSON Lines: a header, and then a line for each result. It holds feature names and numbers, and no note text."""

    def __init__(self, path: Path, fingerprint: str, overwrite: bool = False) -> None:
        self._path = path
        self._results: dict[tuple[str, frozenset[str]], Any] = {}
        header = json.dumps({"format_version": FORMAT_VERSION, "fingerprint": fingerprint})
        # The last line is empty, or else was cut short.
        lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")[:-1] if path.exists() else []
        if lines and lines[0] != header:
            if not overwrite:
                problem = f"{path} is from a search with other notes, models or settings"
                raise ChronocasError("output-exists", f"{problem}. Choose another folder, or give --overwrite.")
            lines = []
        try:
            for entry in map(json.loads, lines[1:]):
                self._results[entry["kind"], frozenset(entry["features"])] = entry["result"]
        except (ValueError, KeyError, TypeError):
            raise ChronocasError("damaged-journal", f"{path} cannot be read. Delete it to start afresh.") from None
        with atomic(path) as scratch:
            scratch.write_text("".join(f"{line}\n" for line in [header, *lines[1:]]), encoding="utf-8")

    def get(self, kind: str, features: Iterable[str]) -> Any:
        return self._results.get((kind, frozenset(features)))

    def put(self, kind: str, features: Iterable[str], result: Any) -> None:
        self._results[kind, frozenset(features)] = result
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps({"kind": kind, "features": sorted(features), "result": result}) + "\n")
