"""A browser's and a tablet's side of the wire, without a browser."""

import queue
import re
from collections import defaultdict
from contextlib import suppress

import requests
import socketio


class Visitor(requests.Session):
    """Keeps cookies, takes paths, and adds the CSRF token to what it posts."""

    def __init__(self, url):
        super().__init__()
        self.url = url
        self.trust_env = False
        self.sockets = []

    def request(self, method, path, *, csrf=True, headers=None, **options):
        if method.upper() != "GET" and csrf:
            token = re.search(r'name="csrf-token" content="([^"]+)"', self.get("/join").text)[1]
            headers = {"X-CSRFToken": token} | (headers or {})
        return super().request(method, self.url + path, headers=headers, **options)

    @property
    def cookie_header(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)

    def socket(self, namespace, auth=None, url=None):
        """Raises socketio.exceptions.ConnectionError when refused."""
        self.sockets.append(Socket(url or self.url, namespace, self.cookie_header, auth))
        return self.sockets[-1]

    def close(self):
        for socket in self.sockets:
            socket.close()
        super().close()


class Socket:
    def __init__(self, url, namespace, cookies, auth):
        self.namespace = namespace
        self.received = defaultdict(queue.Queue)
        options = {"http_no_proxy": ["*"]}
        self.client = socketio.Client(reconnection=False, handle_sigint=False, websocket_extra_options=options)
        self.client.on("*", lambda event, message=None: self.received[event].put(message), namespace)
        self.client.connect(url, {"Cookie": cookies}, auth, ["websocket"], [namespace], wait_timeout=30)

    @property
    def connected(self):
        return self.namespace in self.client.namespaces

    def call(self, event, message=None):
        return self.client.call(event, {} if message is None else message, self.namespace, timeout=30)

    def emit(self, event, message):
        self.client.emit(event, message, self.namespace)

    def wait_for(self, event, matches=lambda message: True):
        while not matches(message := self.received[event].get(timeout=30)):
            pass
        return message

    def close(self):
        with suppress(OSError):
            self.client.eio.ws.abort()  # a polite close waits three seconds for the reader thread
