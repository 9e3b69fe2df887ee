"""The command line: a thin layer over the engine."""

import gc
import logging
from importlib import import_module
from typing import Any

import click

from chronocas.engine.errors import ChronocasError

# Each lives in the module of its name, as `command`, and is imported only when called.
COMMANDS = [
    "run",
    "convert",
    "train",
    "evaluate",
    "select-features",
    "compare-kernels",
    "i2b2-table",
    "lexicon",
    "clusters",
    "describe",
    "new-plugin",
    "new-step",
    "new-pipeline",
    "serve",
]


class WrongCall(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ChronocasError as error:
            raise WrongCall(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="chronocas")
def main() -> None:
    """Turn clinical notes into dated patient timelines."""
    gc.set_threshold(20_000)  # Loading makes many objects and no garbage.
    logging.basicConfig(format="%(message)s")
    logging.getLogger("chronocas").setLevel(logging.INFO)
