"""Answers for proxies, containers and the operator."""

import hmac
from contextlib import suppress

from flask import Blueprint, Response, abort, request
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from inkcoach_school import jobs, leases
from inkcoach_school.records import RecordsError
from inkcoach_server.access import public
from inkcoach_server.context import db, hub

blueprint = Blueprint("health", __name__)


def _health() -> dict[str, bool]:
    with suppress(RecordsError):
        return {"database": True, "worker": leases.is_held(db(), leases.WORKER)}
    return {"database": False, "worker": False}


@blueprint.get("/healthz")
@public
def healthz() -> tuple[dict[str, bool], int]:
    health = _health()
    return health, 200 if all(health.values()) else 503


@blueprint.get("/readyz")
@public
def readyz() -> tuple[dict[str, bool], int]:
    """Grading goes on without a worker, so only the database counts."""
    ready = _health()["database"]
    return {"ready": ready}, 200 if ready else 503


@blueprint.get("/metrics")
@public
def metrics() -> Response:
    token = hub().settings.metrics_token
    shown = request.headers.get("Authorization", "")
    if not token or not hmac.compare_digest(shown.encode(), f"Bearer {token}".encode()):
        abort(404)
    figures, health = hub().metrics, _health()
    figures.worker_alive.set(health["worker"])
    if health["database"]:
        for state in ("queued", "running", "failed"):
            figures.jobs.labels(state).set(jobs.count(db(), state))
    return Response(generate_latest(figures.registry), content_type=CONTENT_TYPE_LATEST)
