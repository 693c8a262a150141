"""Passing news to every web process, this one included. It may be lost: what must last is in the records."""

import logging
import queue
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
import msgspec
from redis import Redis, RedisError

CHANNEL = "inkcoach"
RETRY_SECONDS = 0.5
SILENCE_SECONDS = 5  # a link that stays silent this long is pinged, and made again if that fails
MAX_UNSENT = 1000

log = logging.getLogger(__name__)


class Peers:
    def __init__(self, redis_url: str) -> None:
        self._name = secrets.token_hex(8)
        self._handlers: dict[str, list[Callable[[Any], None]]] = defaultdict(list)
        self._unsent: queue.Queue[bytes] = queue.Queue(MAX_UNSENT)
        self._loop = gevent.get_hub().loop
        self._url = redis_url

    def start(self) -> None:
        if self._url:
            redis = Redis.from_url(self._url, socket_timeout=SILENCE_SECONDS, health_check_interval=SILENCE_SECONDS)
            for work in (self._send, self._listen):
                threading.Thread(target=work, args=(redis,), daemon=True).start()

    def on(self, topic: str, handler: Callable[[Any], None]) -> None:
        self._handlers[topic].append(handler)

    def tell(self, topic: str, news: object) -> None:
        """Never waits for Redis."""
        self._deliver(topic, news)
        if self._url:
            with suppress(queue.Full):
                self._unsent.put_nowait(msgspec.json.encode((self._name, topic, news)))

    def _deliver(self, topic: str, news: object) -> None:
        for handler in self._handlers[topic]:
            handler(news)

    def _send(self, redis: Redis) -> None:
        while True:
            with suppress(RedisError):
                redis.publish(CHANNEL, self._unsent.get())

    def _listen(self, redis: Redis) -> None:
        heard = True
        while True:
            try:
                with redis.pubsub(ignore_subscribe_messages=True) as link:
                    link.subscribe(CHANNEL)
                    heard = True
                    while True:
                        if message := link.get_message(timeout=SILENCE_SECONDS):
                            self._receive(message["data"])
            except RedisError:
                if heard:
                    log.warning("Redis is out of reach: walls see only the tablets of their own web process")
                heard = False
                time.sleep(RETRY_SECONDS)

    def _receive(self, message: bytes) -> None:
        sender, topic, news = msgspec.json.decode(message)
        if sender != self._name:
            self._loop.run_callback_threadsafe(gevent.spawn, self._deliver, topic, news)
