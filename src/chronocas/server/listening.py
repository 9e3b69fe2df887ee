"""Opening the port, and running the server on it."""

import re
import socket
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from chronocas.engine.errors import ChronocasError
from chronocas.server.guard import is_loopback, log

_TOKEN = re.compile(r"[\w.~-]{16,}", re.ASCII)
_MAKE_TOKEN = 'python -c "import secrets; print(secrets.token_urlsafe())"'


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    certificate: Path | None = None  # A PEM file with the certificate chain and its private key.

    def check(self, token: str | None) -> None:
        if token is not None and not _TOKEN.fullmatch(token):
            remedy = f"Make one with: {_MAKE_TOKEN}"
            raise ChronocasError("weak-token", f"A token has 16 or more letters, digits and marks of -._~. {remedy}")
        if token is None and not is_loopback(self.host):
            remedy = f"Put one in CHRONOCAS_TOKEN or give --token-file. Make one with: {_MAKE_TOKEN}"
            raise ChronocasError("no-token", f'Other machines can reach "{self.host}", so it needs a token. {remedy}')


def serve(app: ASGIApp, address: Address) -> None:
    """Until the process is interrupted. Requests that have begun are finished first."""
    config = uvicorn.Config(
        app,
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        ssl_certfile=address.certificate,
    )
    try:
        config.load()
    except OSError:
        problem = f"{address.certificate} cannot be used. Give one PEM file with the certificate and its private key."
        raise ChronocasError("bad-certificate", problem) from None
    with _listen(address) as listener:
        host = f"[{address.host}]" if ":" in address.host else address.host
        url = f"{'https' if address.certificate else 'http'}://{host}:{listener.getsockname()[1]}"
        log.info("Listening on %s. The calls are listed at /docs.", url)
        if not address.certificate and not is_loopback(address.host):
            log.warning("Notes and the token cross the network unencrypted. Give --certificate, or use a TLS proxy.")
        uvicorn.Server(config).run([listener])


def _listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        listener = socket.create_server((address.host, address.port), family=family)
    except OSError as error:
        problem = f"Port {address.port} of {address.host} cannot be opened: {error.strerror}."
        raise ChronocasError("cannot-listen", f"{problem} Choose another --port or --host.") from None
    # Connections inherit this. Without it, each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
