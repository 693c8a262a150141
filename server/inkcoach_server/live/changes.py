"""Noticing what `inkcoach_school.changes.announce` has announced, in any process."""

import logging
from collections import defaultdict
from collections.abc import Callable

import gevent
from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from inkcoach_school.changes import Topic
from inkcoach_school.records import Records
from inkcoach_school.tables.running import Revision
from inkcoach_server.live.threads import Threads

POLL_SECONDS = 0.1
REVISIONS = select(Revision.topic, Revision.subject, Revision.number)

log = logging.getLogger(__name__)


class Changes:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._thread = Threads(1)
        self._handlers: dict[str, list[Callable[[int], None]]] = defaultdict(list)

    def on(self, topic: Topic, handler: Callable[[int], None]) -> None:
        """The handler gets the subject's id. Handlers of one change run in turn, and again if the records fail."""
        self._handlers[topic].append(handler)

    def start(self) -> None:
        gevent.spawn(self._watch, self._revisions())

    def _revisions(self) -> set[tuple[str, int, int]]:
        with self._records() as db:
            return set(map(tuple, db.connection().execute(REVISIONS)))  # type: ignore[arg-type]

    def _watch(self, seen: set[tuple[str, int, int]]) -> None:
        while True:
            gevent.sleep(POLL_SECONDS)
            try:
                latest = self._thread.run(self._revisions)
                for topic, subject, _ in latest - seen:
                    self._handle(topic, subject)
            except OperationalError:
                continue
            seen = latest

    def _handle(self, topic: str, subject: int) -> None:
        for handler in self._handlers[topic]:
            try:
                handler(subject)
            except OperationalError:
                raise
            except Exception:
                log.exception("Could not follow a change to %s %s", topic, subject)
