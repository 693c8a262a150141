"""Answers for proxies, containers and the operator."""

import hmac

from flask import Blueprint, Response, abort, request
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError

from inkcoach_school import leases
from inkcoach_school.tables.running import Job
from inkcoach_server.access import public
from inkcoach_server.context import db, hub

blueprint = Blueprint("health", __name__)


def _health() -> dict[str, bool]:
    try:
        return {"database": True, "worker": leases.is_held(db(), leases.WORKER)}
    except SQLAlchemyError:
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
    if not token or not hmac.compare_digest(
        request.headers.get("Authorization", "").encode(), f"Bearer {token}".encode()
    ):
        abort(404)
    figures = hub().metrics
    for namespace, channel in hub().channels.items():
        figures.sockets.labels(namespace).set(len(channel.clients))
    health = _health()
    figures.worker_alive.set(health["worker"])
    for state in ("queued", "running", "failed") if health["database"] else ():
        figures.jobs.labels(state).set(db().scalar(select(func.count()).where(Job.state == state)) or 0)
    return Response(generate_latest(figures.registry), content_type=CONTENT_TYPE_LATEST)
