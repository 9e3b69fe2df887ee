"""`chronocas convert`."""

from typing import Any

import click

from chronocas.cli import options, running
from chronocas.engine.runner.job import Job


@click.command("convert")
@click.option(
    "--to", required=True, multiple=True, metavar="FORMAT,...", callback=options.comma_list, help="What to write."
)
@running.run_options
def command(to: list[str], **shared: Any) -> None:
    """Write notes and their annotations in other formats.

    INPUT is files, folders, the folder of a run, or "-" for standard input. No annotator runs.
    """
    running.run_and_report(Job(None, formats=tuple(to)), **shared)
