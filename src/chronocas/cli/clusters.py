"""`chronocas clusters`."""

import re
from pathlib import Path

import click
from tqdm import tqdm

from chronocas.annotators.clusters.paths import SHIPPED, sets_in, write_paths
from chronocas.annotators.clusters.training import Bigrams, learn_clusters, mutual_information, words_of
from chronocas.cli import options
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import ReadOptions
from chronocas.engine.formats.loading import load_named
from chronocas.engine.registry import Registry
from chronocas.typesystem.access import default_typesystem

_SIZE = click.IntRange(2, 5000)


@click.command("clusters")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=options.input_path)
@options.out
@click.option("--name", default="site", show_default=True, help="The sets are named NAME-SIZE.")
@click.option(
    "--clusters",
    "sizes",
    multiple=True,
    default=["100,1000"],
    show_default=True,
    metavar="SIZE,...",
    callback=options.comma_list,
    help="How many clusters each set has.",
)
@click.option("--min-count", default=3, show_default=True, type=click.IntRange(1), help="Leave out rarer words.")
@options.input_options
@options.plugins
@options.overwrite
def command(
    inputs: tuple[Path, ...],
    out: Path,
    name: str,
    sizes: list[str],
    min_count: int,
    reading: ReadOptions,
    plugins: tuple[Path, ...],
    overwrite: bool,
) -> None:
    """Learn Brown clusters from your own notes.

    The files list the notes' words, names among them. Guard them as you do the notes.
    """
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise click.BadParameter("use letters, digits and hyphens", param_hint="--name")
    # The largest comes first, so that too little text is reported before anything is written.
    files = {size: out / f"{name}-{size}.paths" for size in sorted(map(_SIZE, sizes), reverse=True)}
    for file in files.values():
        if file.stem in sets_in(SHIPPED):
            raise click.BadParameter(f'models rely on the shipped "{file.stem}". Choose another', param_hint="--name")
        if file.exists() and not overwrite:
            raise ChronocasError("output-exists", f"{file} exists. Choose another --name, or give --overwrite.")

    sources = tqdm(options.read_sources(inputs, Registry(plugins), reading, [out]), unit=" notes", disable=None)
    texts = (load_named(source, default_typesystem()).sofa_string for source in sources)
    bigrams = Bigrams.count(map(words_of, texts), min_count)
    for size, file in files.items():
        paths = learn_clusters(bigrams, size)
        write_paths(paths, file)
        click.echo(f"Wrote {file}: {len(paths):,} words, mutual information {mutual_information(bigrams, paths):.3f}.")
