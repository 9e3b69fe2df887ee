from pathlib import Path

import pytest
from timing import relabelled


def cases():
    date = None
    files = sorted(Path(__file__).parent.glob("*.txt"))
    for line in (line for path in files for line in path.read_text(encoding="utf-8").splitlines()):
        if line.startswith("@"):
            date = line[2:].strip("-") or None
        elif not line.startswith("#"):
            yield line.replace("¶", "\n"), date


@pytest.mark.parametrize(("marked", "date"), list(cases()))
def test_case(marked, date):
    assert relabelled(marked, date) == marked


@pytest.mark.parametrize(("marked", "date"), [case for case in cases() if "\n" in case[0]])
def test_crlf_changes_nothing(marked, date):
    marked = marked.replace("\n", "\r\n")
    assert relabelled(marked, date) == marked
