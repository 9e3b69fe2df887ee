"""Who may call the server, and what is logged. Every request passes here before its body is read."""

import ipaddress
import logging
import re
import secrets
from dataclasses import dataclass

from fastapi import Request
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from chronocas.engine.faults import type_and_place

log = logging.getLogger(__name__)

# INCEpTION's recommender is given only a URL, so the token may also start the path.
_TOKEN_IN_PATH = re.compile("/token/([^/]+)(/.*)")
_HOST = re.compile(r"\[?(.*?)\]?(:\d+)?")
_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"content-security-policy", b"default-src 'self' 'unsafe-inline' data: blob:; frame-ancestors 'none'"),
]


def problem(status: int, code: str, message: str) -> JSONResponse:
    return JSONResponse({"code": code, "message": message}, status)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    token: str | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        scheme, _, offered = request.headers.get("authorization", "").partition(" ")
        offered = offered.strip() if scheme.lower() == "bearer" else ""
        if in_path := _TOKEN_IN_PATH.fullmatch(scope["path"]):
            offered, scope["path"] = in_path.groups()

        async def reply(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
                # The path as it was sent could hold the token, or a note.
                log.info("%d %s", message["status"], getattr(scope.get("route"), "path", "-"))
            await send(message)

        try:
            await (self._refusal(request, offered) or self.app)(scope, receive, reply)
        except Exception as error:  # It has been answered with 500. uvicorn would log its message.
            log.error("A request failed with %s.", type_and_place(error))

    def _refusal(self, request: Request, offered: str) -> JSONResponse | None:
        only_reads = request.method in ("GET", "HEAD")  # The OpenAPI page, which holds nothing private.
        if self.token is None:
            if not _is_local(request):
                remedy = "Call it as localhost and from no other web page, or start it with a token."
                return problem(403, "not-local", f"This server has no token, so it serves only its machine. {remedy}")
        elif not only_reads and not secrets.compare_digest(offered.encode(errors="replace"), self.token.encode()):
            refusal = problem(401, "no-token", "Send Authorization: Bearer TOKEN, or start the path with /token/TOKEN.")
            refusal.headers["WWW-Authenticate"] = "Bearer"
            return refusal
        # A web page can send any other type without the browser asking us first.
        if (
            not only_reads
            and request.headers.get("content-type", "").split(";")[0].strip().lower() != "application/json"
        ):
            return problem(415, "not-json", "Send JSON, with the header Content-Type: application/json.")
        return None


def _is_local(request: Request) -> bool:
    """A page whose name was rebound to this machine still sends that name as Host. Any other sends its Origin."""
    host = request.headers.get("host", "")
    name = _HOST.fullmatch(host)
    own_origins = (None, f"http://{host}", f"https://{host}")
    return bool(name and is_loopback(name[1])) and request.headers.get("origin") in own_origins
