"""The Celery app. Its one message means "there is work in the records". Only this file knows Kombu's insides."""

import logging
import sqlite3
import ssl
from contextlib import closing
from urllib.parse import urlsplit

from celery import Celery
from filelock import FileLock
from kombu.exceptions import OperationalError
from kombu.transport.sqlalchemy import Transport
from sqlalchemy.exc import SQLAlchemyError

from inkcoach_school.settings import Settings

WORK = "inkcoach.work"
POLL_SECONDS = 0.05  # the SQLite broker's share of the second within which a new drawing reaches tablets

log = logging.getLogger(__name__)


def make_celery(settings: Settings) -> Celery:
    Transport.polling_interval = POLL_SECONDS  # as an option it would be passed on to create_engine
    celery = Celery("inkcoach", broker=settings.broker_url, set_as_current=False)
    celery.conf.update(
        accept_content=["json"],
        task_ignore_result=True,
        task_publish_retry=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_connection_timeout=1,
        broker_transport_options={"max_retries": 0},
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
    )
    if urlsplit(settings.redis_url).scheme == "rediss":  # left to itself, Kombu would believe any certificate
        celery.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
    if not settings.redis_url:  # Kombu makes its tables and queue unguarded, and the loser of a race crashes
        with FileLock(settings.folder / "broker.lock"), celery.connection() as link:
            link.default_channel.queue_declare(celery.conf.task_default_queue)
    return celery


def wake(celery: Celery) -> None:
    """A lost message only delays the job: the sweeper sends another."""
    try:
        celery.send_task(WORK)
    except (OperationalError, SQLAlchemyError) as error:
        log.warning("The broker is out of reach (%s)", type(error).__name__)


def prune(settings: Settings) -> None:
    """The SQLite broker only hides the messages that it has delivered."""
    with closing(sqlite3.connect(settings.folder / "broker.db")) as broker, broker:
        if broker.execute("SELECT 1 FROM sqlite_master WHERE name = 'kombu_message'").fetchone():
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
