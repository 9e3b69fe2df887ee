"""`paths` files, as other Brown clustering tools write them: on each line a path, a word and a count, between tabs."""

import gzip
import re
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from chronocas import resources
from chronocas.annotators.learning.word_features import zeroed
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.files import atomic

SHIPPED = Path(resources.__file__).parent / "clusters"
cluster_form = zeroed.function

_ENDINGS = (".paths", ".paths.gz", "/paths")
_LINE = re.compile(r"^([01]+)\t(\S+)(?:\t(\d+))?[ \t]*$|^(.*\S.*)", re.MULTILINE)


class WordPath(NamedTuple):
    path: str
    word: str
    occurrences: int


def sets_in(folder: Path) -> dict[str, Path]:
    return {
        file.relative_to(folder).as_posix().removesuffix(ending): file
        for ending in _ENDINGS
        for file in folder.glob(f"*{ending}")
    }


def find_set(folder: Path, name: str) -> Path:
    """The shipped sets are always at hand, so that a site's own can be used beside them."""
    files = sets_in(SHIPPED) | sets_in(folder)
    if name not in files:
        raise ChronocasError("unknown-clusters", f'The folder {folder} has no "{name}.paths". {suggest(name, files)}')
    return files[name]


def read_paths(file: Path) -> dict[str, str]:
    """Each word's path. Where several words share a cluster form, as "Fever" and "fever" do, the commonest decides."""
    try:
        with (gzip.open if file.suffix == ".gz" else open)(file, "rt", encoding="utf-8-sig") as stream:
            text = stream.read()
    except (EOFError, OSError, UnicodeDecodeError, zlib.error):
        raise ChronocasError("bad-clusters", f"{file} is damaged, or is not UTF-8. Copy or make it again.") from None
    rows = _LINE.findall(text)
    if not rows:
        raise ChronocasError("bad-clusters", f"{file} is empty. Make it again with `chronocas clusters`.")
    paths, words, counts, faulty = zip(*rows, strict=True)
    if any(faulty):
        number = text.split("\n").index(next(filter(None, faulty))) + 1
        raise ChronocasError("bad-clusters", f"{file} line {number} needs a path, a word and a count, between tabs.")
    forms = cluster_form(" ".join(words)).split()
    path_of = dict(zip(forms, paths, strict=True))
    if len(path_of) < len(rows):
        path_of.update((forms[i], paths[i]) for i in sorted(range(len(rows)), key=lambda i: int(counts[i] or 0)))
    return path_of


def write_paths(entries: Iterable[WordPath], file: Path) -> None:
    ordered = sorted(entries, key=lambda entry: (entry.path, -entry.occurrences, entry.word))
    content = "".join(f"{path}\t{word}\t{count}\n" for path, word, count in ordered).encode()
    try:
        with atomic(file) as scratch:
            scratch.write_bytes(gzip.compress(content, mtime=0) if file.suffix == ".gz" else content)
    except OSError as error:
        raise ChronocasError("unwritable", f"{file} cannot be written: {error.strerror}. Choose another.") from None
