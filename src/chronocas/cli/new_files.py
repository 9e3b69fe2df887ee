"""What the commands that write a plugin or a descriptor share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from chronocas.engine.errors import ChronocasError

out = click.option(
    "-o", "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The .xml file to write."
)
overwrite = click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")


def require_new(paths: Iterable[Path], overwrite: bool) -> None:
    for path in paths:
        if path.suffix != ".xml":
            raise click.BadParameter("name a file that ends in .xml", param_hint="--out")
        if path.exists() and not overwrite:
            raise ChronocasError("output-exists", f"{path} exists. Choose another name, or give --overwrite.")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ChronocasError(
            "cannot-write", f"{path} cannot be written: {error.strerror}. Use another folder."
        ) from None
