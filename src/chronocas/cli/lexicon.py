"""`chronocas lexicon`."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

import click
from tqdm import tqdm

from chronocas.annotators.lexicon.build import Entry, build_lexicon
from chronocas.annotators.lexicon.semantic_types import OTHER, read_tui, semantic_types
from chronocas.annotators.lexicon.store import OPEN_LEXICON, Store
from chronocas.annotators.lexicon.tables import CSV_COLUMNS, read_tables
from chronocas.annotators.lexicon.umls import read_release
from chronocas.cli import options
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.formats.base import ReadOptions


@click.command("lexicon")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=options.existing_path)
@click.option("-o", "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The file to write.")
@click.option("--base", metavar="LEXICON", help='Add to a lexicon: a file, or "open" for the one that is shipped.')
@click.option(
    "--source", "sources", multiple=True, metavar="SAB,...", callback=options.comma_list, help="UMLS sources to keep."
)
@click.option(
    "--type",
    "types",
    multiple=True,
    metavar="TUI,...",
    callback=options.comma_list,
    help='UMLS types to keep: TUIs, groups such as DRUG, or "all". The default is the clinical groups.',
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="OURS=THEIRS",
    callback=options.name_value_pairs,
    help="Read term, cui, tui or name from another column of a CSV.",
)
@click.option(
    "--encoding",
    callback=options.known_encoding,
    help="For a CSV or BSV file that is not in UTF-8, UTF-16 or Windows-1252.",
)
@click.option("--overwrite", is_flag=True, help="Replace the output file.")
def command(
    inputs: tuple[Path, ...],
    out: Path,
    base: str | None,
    sources: list[str],
    types: list[str],
    columns: dict[str, str],
    encoding: str | None,
    overwrite: bool,
) -> None:
    """Build a lexicon from a UMLS release, cTAKES BSV files or CSV tables.

    A folder is read as a UMLS release. A CSV has the column term, and may have cui, tui and name.
    Where two inputs have the same term, the earlier wins.
    """
    if out.exists() and any(map(out.samefile, inputs)):
        raise ChronocasError("output-is-input", f"{out} is also an input. Choose another file.")
    if out.exists() and not overwrite:
        raise ChronocasError("output-exists", f"{out} exists. Choose another file, or give --overwrite.")
    options.require_columns(columns, CSV_COLUMNS)
    # Either of a release's files stands for its folder.
    paths = list(dict.fromkeys(path.parent if path.suffix.upper() == ".RRF" else path for path in inputs))
    if (sources or types) and not any(map(Path.is_dir, paths)):
        raise click.UsageError("--source and --type filter a UMLS release, and no input is one.")

    entries: list[Iterable[Entry]] = []
    for are_releases, group in groupby(paths, Path.is_dir):
        if are_releases:
            entries += [read_release(folder, _chosen_types(types), set(map(str.upper, sources))) for folder in group]
        else:
            entries.append(read_tables(list(group), ReadOptions(columns=columns, encoding=encoding)))
    earlier = Store(OPEN_LEXICON if base == "open" else Path(base)) if base else None
    count = build_lexicon(out, [tqdm(each, "Reading", unit=" concepts", disable=None) for each in entries], earlier)
    click.echo(f"Terms written: {count:,}. Use them with: chronocas run --set lexicon/lexicon={out}")


def _chosen_types(names: list[str]) -> set[str] | None:
    if "all" in map(str.lower, names):
        return None
    known = semantic_types()
    if not names:
        return {tui for tui, about in known.items() if about.group != OTHER}
    chosen = set()
    for name in names:
        try:
            chosen |= {tui for tui, about in known.items() if about.group == name.upper()} or {read_tui(name)}
        except ValueError:
            groups = {about.group for about in known.values()}
            problem = f'"{name}" is neither a semantic type nor a group. {suggest(name.upper(), groups)}'
            raise click.BadParameter(problem, param_hint="--type") from None
    return chosen
