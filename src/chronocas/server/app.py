"""The routes."""

import threading
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from chronocas.api import Engine
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.jsonl import as_line
from chronocas.engine.notes import Note
from chronocas.server import recommender
from chronocas.server.bodies import NoteBody, PredictBody, Prediction, Problem
from chronocas.server.findings import Finder
from chronocas.server.guard import Guard, log, problem

NOTES_AT_ONCE = 4  # A short note need not wait for a long one, and memory stays bounded. More would be no faster.
_STATUSES = {"too-long": 413, "annotator-failed": 500}
_PROBLEMS: dict[int | str, dict[str, Any]] = {422: {"model": Problem, "description": "The request is wrong."}}


def make_app(engine: Engine, token: str | None, most_bytes: int) -> ASGIApp:
    app = FastAPIOffline(
        title="chronocas",
        version=version("chronocas"),
        summary=engine.pipeline.plan.descriptor.description,
        redoc_url=None,
        redirect_slashes=False,
        swagger_ui_parameters={"validatorUrl": None},
        max_body_size=most_bytes,
        # Its telemetry would record exceptions and rejected input.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    # The guard checks the token. This only gives the OpenAPI page a field for it.
    security = [Depends(HTTPBearer(auto_error=False))] if token else []
    app.include_router(_routes(engine), dependencies=security, responses=_PROBLEMS)
    app.get("/", include_in_schema=False)(lambda: RedirectResponse("docs"))
    _explain_errors(app)
    return Guard(app, token)


def _routes(engine: Engine) -> APIRouter:
    router = APIRouter()
    turn = threading.BoundedSemaphore(NOTES_AT_ONCE)

    @router.post("/annotate", response_model=Note)
    def annotate(note: NoteBody, replace: bool = False) -> Response:
        """Find a note's events, times and links, and date its events. `replace` redoes those that it brings."""
        with turn:
            return Response(as_line(engine.annotate(dict(note), replace)), media_type="application/json")

    @router.post("/predict", tags=["INCEpTION"])
    def predict(request: PredictBody) -> Prediction:
        """Suggestions for a layer that has the name of one of the pipeline's types."""
        return predict_as(request.metadata.layer, request.metadata.feature, request)

    @router.post("/layers/{type_name}/{feature}/predict", tags=["INCEpTION"])
    def predict_as(type_name: str, feature: str, request: PredictBody) -> Prediction:
        """Suggestions for a layer of any name, from a type and feature of the pipeline, such as Event/eventType."""
        with turn:
            return Prediction(document=recommender.predict(engine, request, Finder.named(engine, type_name, feature)))

    @router.post("/train", status_code=204, tags=["INCEpTION"])
    @router.post("/layers/{type_name}/{feature}/train", status_code=204, include_in_schema=False)
    async def train(request: Request) -> None:
        """Accepted, and nothing is learned. Export the project, and use `chronocas train`."""
        async for _ in request.stream():  # A client that is still sending would miss the reply.
            pass

    return router


def _explain_errors(app: FastAPI) -> None:
    @app.exception_handler(ChronocasError)
    def refused(_request: Request, error: ChronocasError) -> Response:
        status = _STATUSES.get(error.code, 422)
        if status == 500:
            log.error("%s", error)
        return problem(status, error.code, error.message)

    @app.exception_handler(RequestValidationError)
    def invalid(_request: Request, error: RequestValidationError) -> Response:
        return problem(422, "bad-request", " ".join(dict.fromkeys(map(_without_input, error.errors()))))

    @app.exception_handler(HTTPException)
    def unroutable(_request: Request, error: HTTPException) -> Response:
        return problem(error.status_code, "bad-request", f"{error.detail}. /docs lists the calls.")

    @app.exception_handler(Exception)
    def failed(_request: Request, _error: Exception) -> Response:
        return problem(500, "server-failed", "The request failed. The server's log says where.")


def _without_input(fault: dict[str, Any]) -> str:
    """FastAPI's own reply quotes what was sent."""
    if fault["type"] == "json_invalid":
        return f"The body is not JSON, from character {fault['loc'][-1]}."
    if fault["type"] == "extra_forbidden":
        return f"The body has an unknown field. The fields are {', '.join(NoteBody.model_fields)}."
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}."
