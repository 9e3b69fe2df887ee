"""`chronocas run`."""

from typing import Any

import click

from chronocas.cli import options, running
from chronocas.engine.runner.job import Job


@click.command("run")
@options.descriptor
@click.option(
    "--to",
    multiple=True,
    default=["xmi,timeline"],
    show_default=True,
    metavar="FORMAT,...",
    callback=options.comma_list,
    help="Such as xmi, jsonl, timeline, csv, parquet, omop, html and inception.",
)
@options.settings
@click.option("--replace", is_flag=True, help="Redo the tokens, events, times and so on that come with the input.")
@running.run_options
def command(descriptor: str, to: list[str], settings: dict[str, str], replace: bool, **shared: Any) -> None:
    """Annotate notes, and build their timelines.

    INPUT is files, folders, or "-" for standard input. If a run stops, the same command resumes it.
    """
    running.run_and_report(Job(descriptor, settings, replace=replace, formats=tuple(to)), **shared)
