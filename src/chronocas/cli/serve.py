"""`chronocas serve`."""

import os
from contextlib import suppress
from pathlib import Path

import click

from chronocas.api import load
from chronocas.cli import options
from chronocas.engine.errors import ChronocasError


@click.command("serve")
@options.descriptor
@options.settings
@options.plugins
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but a loopback address needs a token.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
@click.option("--token-file", type=options.existing_file, help="A file with the token.  [default: $CHRONOCAS_TOKEN]")
@click.option("--certificate", type=options.existing_file, help="Use HTTPS. A PEM file with a certificate and its key.")
@click.option(
    "--max-megabytes",
    type=click.IntRange(min=1),
    default=16,
    show_default=True,
    help="Refuse a request that is larger.",
)
def command(
    descriptor: str,
    settings: dict[str, str],
    plugins: tuple[Path, ...],
    host: str,
    port: int,
    token_file: Path | None,
    certificate: Path | None,
    max_megabytes: int,
) -> None:
    """Annotate over HTTP, and recommend to INCEpTION."""
    try:
        from chronocas.server.app import make_app
        from chronocas.server.listening import Address, serve
    except ModuleNotFoundError as error:
        problem = f"The server needs {error.name}. Run: pip install fastapi fastapi-offline uvicorn"
        raise ChronocasError("missing-extra", problem) from None

    token = token_file.read_text("utf-8-sig", "replace").strip() if token_file else os.environ.get("CHRONOCAS_TOKEN")
    address = Address(host, port, certificate)
    address.check(token)
    app = make_app(load(descriptor, settings, plugins), token, max_megabytes * 1_000_000)
    with suppress(KeyboardInterrupt):
        serve(app, address)
