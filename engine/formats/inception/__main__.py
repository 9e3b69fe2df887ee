"""`python -m chronocas.engine.formats.inception FOLDER`: check XMI files against INCEpTION's rules."""

from collections.abc import Iterable
from pathlib import Path

import click
from tqdm import tqdm

from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.xmi.consistency import violations
from chronocas.engine.formats.xmi.loading import load_xmi
from chronocas.engine.formats.xmi.types import with_types_beside
from chronocas.engine.xml import parse_xml
from chronocas.typesystem.access import default_typesystem


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(paths: Iterable[Path]) -> None:
    """List what breaks INCEpTION's consistency rules in these XMI files or folders."""
    files = [file for path in paths for file in (sorted(path.rglob("*.xmi")) if path.is_dir() else [path])]
    faulty = 0
    for file in tqdm(files, unit=" files", disable=None, leave=False):
        problems = _problems(file)
        faulty += bool(problems)
        for problem in problems:
            click.echo(problem)
    click.echo(f"{len(files) - faulty} of {len(files)} files obey the rules.")
    raise SystemExit(1 if faulty or not files else 0)


def _problems(file: Path) -> list[str]:
    try:
        cas = load_xmi(parse_xml(file), with_types_beside(file, default_typesystem()), str(file))
    except ChronocasError as error:
        return [str(error)]
    return [f"{file}: {violation}." for violation in violations(cas)]


if __name__ == "__main__":
    main()
