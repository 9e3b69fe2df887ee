"""Options that several commands share."""

import functools
import re
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from chronocas.engine.dates import read_date
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.formats.base import ReadOptions, Source
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.formats.rows import INPUT_COLUMNS
from chronocas.engine.models import UNSTATED_LICENCE
from chronocas.engine.registry import Registry

Command = Callable[..., None]


def name_value_pairs(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write NAME=VALUE")
    return dict(pair.split("=", 1) for pair in pairs)


def comma_list(_context: click.Context, _option: click.Parameter, lists: tuple[str, ...]) -> list[str]:
    return [item.strip() for written in lists for item in written.split(",") if item.strip()]


def known_encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except (LookupError, UnicodeError):
        raise click.BadParameter("unknown encoding. Name one that Python knows, such as cp1250") from None
    return name


def require_columns(columns: Iterable[str], known: Collection[str]) -> None:
    for ours in columns:
        if ours not in known:
            raise click.BadParameter(f'"{ours}" is not one of ours. {suggest(ours, known)}', param_hint="--column")


def require_empty(out: Path, overwrite: bool) -> None:
    if not overwrite and out.is_dir() and any(out.iterdir()):
        raise ChronocasError("output-exists", f"{out} is not empty. Choose another folder, or give --overwrite.")


existing_path = click.Path(exists=True, path_type=Path)
existing_file = click.Path(exists=True, dir_okay=False, path_type=Path)
input_path = click.Path(exists=True, allow_dash=True, path_type=Path)
# Some commands read the gold twice, which a pipe allows only once it is copied.
gold = click.argument(
    "gold", nargs=-1, required=True, type=input_path, callback=lambda _, __, paths: tuple(map(_on_disk, paths))
)
trees = click.option(
    "--trees",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of Penn trees for the notes, as NOTE_ID.mrg, .tree or .xml.tree.",
)
descriptor = click.option(
    "-d", "--descriptor", default="clinical", show_default=True, help="A built-in pipeline, or a descriptor's path."
)
settings = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=name_value_pairs,
    help="Set a parameter or resource. `describe` lists their names.",
)
plugins = click.option("--plugin", "plugins", multiple=True, type=existing_path, help="A .py file to load as a plugin.")
out = click.option("-o", "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="A folder.")
overwrite = click.option("--overwrite", is_flag=True, help="Replace earlier results in the output folder.")
licence = click.option("--licence", default=UNSTATED_LICENCE, help="The licence to record in the models.")

_INPUT_OPTIONS = (
    click.option("--from", "from_format", metavar="FORMAT", help="The input's format, where its suffix does not tell."),
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="OURS=THEIRS",
        callback=name_value_pairs,
        help="Read one of our columns from a table's, as in note_text=BODY.",
    ),
    click.option("--metadata", type=existing_file, help="A table of patients and dates for the notes, by note_id."),
    click.option("--date", metavar="DATE", help="The date of notes that come without one."),
    click.option(
        "--date-order",
        type=click.Choice(["mdy", "dmy"], False),
        help="How to read a table's 3/4/2021. For dates in the text, --set time-normalizer/day_first=true.",
    ),
    click.option("--encoding", callback=known_encoding, help="For text that is not in UTF-8, UTF-16 or Windows-1252."),
)


def with_options(command: Command, decorators: Iterable[Callable[[Command], Command]]) -> Command:
    for decorate in reversed(list(decorators)):
        command = decorate(command)
    return command


def input_options(command: Command) -> Command:
    """Add the options that say how to read notes. The command gets them as `reading`, for `read_sources`."""

    @functools.wraps(command)
    def with_reading(
        from_format: str | None,
        columns: dict[str, str],
        metadata: Path | None,
        date: str | None,
        date_order: str | None,
        encoding: str | None,
        **others: Any,
    ) -> None:
        require_columns(columns, (*INPUT_COLUMNS, "cui", "concept_id"))
        day_first = date_order == "dmy" if date_order else None
        day = read_date(date, "--date", day_first)
        command(reading=ReadOptions(from_format, columns, day_first, encoding, metadata, day), **others)

    return with_options(with_reading, _INPUT_OPTIONS)


def training_options(command: Command) -> Command:
    """What `train` and `select-features` both take."""
    return with_options(command, (licence, settings, plugins, overwrite, input_options, trees))


def read_sources(
    paths: Iterable[Path], registry: Registry, reading: ReadOptions, ignore: Iterable[Path] = ()
) -> Iterator[Source]:
    """The notes in files, folders, pipes, and standard input, which is "-"."""
    return read_inputs([_on_disk(path) for path in paths], registry, reading, ignore)


def _on_disk(path: Path) -> Path:
    """Readers go through a file more than once, so a pipe is copied to a private folder until the command ends."""
    if str(path) != "-" and (path.is_file() or path.is_dir()):
        return path
    folder = click.get_current_context().with_resource(tempfile.TemporaryDirectory(prefix="chronocas-"))
    copy = Path(folder, "stdin" if str(path) == "-" else path.name)
    try:
        with click.open_file(path, "rb") as pipe, copy.open("w+b") as file:
            shutil.copyfileobj(pipe, file)
            file.seek(0)
            is_json = re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', file.read(1024))
    except OSError as error:
        raise ChronocasError("unreadable", f"{path} cannot be copied to {folder}: {error.strerror}.") from None
    return copy.rename(copy.with_suffix(".jsonl")) if is_json else copy
