"""`chronocas new-plugin`."""

from pathlib import Path

import click

from chronocas.cli import new_files
from chronocas.engine.registry import Registry
from chronocas.scaffold import write_plugin


@click.command("new-plugin")
@click.argument("name")
def command(name: str) -> None:
    """Write a plugin package that works, to make your own.

    It goes in the new folder NAME, and has an annotator, its type, descriptors and a test.
    """
    with new_files.writing(Path(name)):
        package = write_plugin(name, Path(), Registry())
    click.echo(
        f"Wrote {name}. Its annotator is in {Path(name, package, 'annotator.py')}. Next:\n"
        f"  pip install -e ./{name}\n"
        f"  chronocas run --examples -d {package}.descriptors.pipeline -o out"
    )
