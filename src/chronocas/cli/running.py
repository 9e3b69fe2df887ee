"""What `run` and `convert` share: their options, the call to the runner, and its report."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import click

from chronocas.cli import options
from chronocas.cli.trees import GivenTrees, beside_trees
from chronocas.engine.descriptor.paths import on_data_path
from chronocas.engine.formats.base import ReadOptions
from chronocas.engine.formats.side_tables import read_concept_ids
from chronocas.engine.runner.folder import ERRORS
from chronocas.engine.runner.job import Job, StoppedError
from chronocas.engine.runner.pool import TIME_LIMIT
from chronocas.engine.runner.run import RunOptions, Summary, run_corpus

_INTERRUPTED = 130

_OPTIONS = (
    click.argument("inputs", nargs=-1, type=options.input_path, metavar="INPUT..."),
    options.out,
    click.option("--examples", is_flag=True, help="Read the example notes that come with chronocas."),
    options.input_options,
    options.trees,
    click.option("--concept-ids", type=options.existing_file, help="A table of cui and concept_id, for --to omop."),
    click.option("--print", "show", is_flag=True, help="Print the timeline at the end."),
    click.option("--add", is_flag=True, help="Add to the run in the output folder. A note supersedes one with its id."),
    options.overwrite,
    click.option("--workers", type=click.IntRange(min=1), help="Processes.  [default: every core, on large input]"),
    click.option(
        "--time-limit",
        type=click.FloatRange(min=0, min_open=True),
        default=TIME_LIMIT,
        show_default=True,
        metavar="SECONDS",
        help="Fail a note that takes longer.",
    ),
    options.plugins,
)


def run_options(command: options.Command) -> options.Command:
    """The command passes these on to `run_and_report`."""
    return options.with_options(command, _OPTIONS)


def run_and_report(
    job: Job,
    *,
    inputs: tuple[Path, ...],
    out: Path,
    examples: bool,
    reading: ReadOptions,
    trees: Path | None,
    concept_ids: Path | None,
    show: bool,
    add: bool,
    overwrite: bool,
    workers: int | None,
    time_limit: float,
    plugins: tuple[Path, ...],
) -> None:
    if examples and (folder := on_data_path("chronocas/resources/examples")):
        inputs += (folder,)
    if not inputs:
        raise click.UsageError('Name files or folders of notes, or "-" for standard input, or give --examples.')
    if add and overwrite:
        raise click.UsageError("Give either --add or --overwrite.")
    formats = (*job.formats, "timeline") if show else job.formats
    if not formats:
        raise click.BadParameter("name a format", param_hint="--to")
    job = replace(job, out=out, formats=formats, plugins=plugins, prepare=GivenTrees(trees) if trees else None)
    reading = beside_trees(reading, trees)
    sources = options.read_sources(inputs, job.registry, reading, ignore=filter(None, [out, concept_ids]))
    mapping = read_concept_ids(concept_ids, reading) if concept_ids else None
    try:
        summary = run_corpus(job, sources, RunOptions(inputs, workers, time_limit, add, overwrite, mapping))
    except StoppedError as error:
        raise click.ClickException(str(error)) from error
    except KeyboardInterrupt:
        without = ", without --overwrite," if overwrite else ""
        click.echo(f"\nStopped. Repeat the command{without} to resume.", err=True)
        raise click.exceptions.Exit(_INTERRUPTED) from None
    if show:
        for line in _timeline_table(out / "timeline.csv"):
            click.echo(line)
    click.echo("\n".join(_report(summary, out)), err=True)
    if summary.failed:
        raise click.exceptions.Exit(1)


def _report(summary: Summary, out: Path) -> Iterator[str]:
    total = summary.done + summary.already_done + summary.failed
    earlier = f", {summary.already_done:,} already done" if summary.already_done else ""
    yield f"{_notes(total)}: {summary.done:,} done{earlier}, {summary.failed:,} failed."
    counts = {
        **summary.remarks,
        "superseded an earlier version": summary.amended,
        "had left the input, and so the results": summary.removed,
        "had the id of an earlier one. All are kept": summary.repeated_ids,
    }
    yield from (f"{_notes(count)} {what}." for what, count in counts.items() if count)
    if summary.failed:
        yield f"The failures are listed in {out / ERRORS}."
    yield f"{out} holds the results of {_notes(summary.in_results)}."


def _notes(count: int) -> str:
    return f"{count:,} note{'' if count == 1 else 's'}"


def _timeline_table(path: Path) -> Iterator[str]:
    csv.field_size_limit(max(csv.field_size_limit(), path.stat().st_size))
    with path.open(encoding="utf-8-sig", newline="") as file:
        for whose, rows in groupby(csv.DictReader(file), key=_whose):
            yield _printable(whose)
            for row in rows:
                yield _printable(f"  {_when(row):24}  {row['status']:9}  {row['category']:13}  {row['text']}")
            yield ""


def _whose(row: dict[str, str]) -> str:
    note_id = row["sources"].split("; ")[0].rpartition(":")[0]
    return f"Patient {row['person_id']}" if row["person_id"] else f"Note {note_id}"


def _when(row: dict[str, str]) -> str:
    if row["date"]:
        return row["date"]
    if row["earliest"] and row["latest"]:
        return f"{row['earliest']} to {row['latest']}"
    return f"by {row['latest']}" if row["latest"] else f"from {row['earliest']}" if row["earliest"] else "undated"


def _printable(text: str) -> str:
    """A note must not be able to send commands to the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
