"""Options that several commands share."""

from pathlib import Path

import click

from chronocas.engine.errors import ChronocasError


def name_value_pairs(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write NAME=VALUE")
    return dict(pair.split("=", 1) for pair in pairs)


def comma_list(_context: click.Context, _option: click.Parameter, lists: tuple[str, ...]) -> list[str]:
    return [item.strip() for written in lists for item in written.split(",") if item.strip()]


def require_empty(out: Path, overwrite: bool) -> None:
    if not overwrite and out.is_dir() and any(out.iterdir()):
        raise ChronocasError("output-exists", f"{out} is not empty. Choose another folder, or give --overwrite.")


existing_path = click.Path(exists=True, path_type=Path)
gold = click.argument("gold", nargs=-1, required=True, type=existing_path)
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
