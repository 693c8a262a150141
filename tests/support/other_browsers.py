"""WebKit by WebDriver, and Firefox by WebDriver BiDi. Each can go to a page, run a script and move a pointer."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from itertools import count

import requests
import websocket

from tests.support.programs import eventually, free_port, need

PATIENCE = 120  # seconds for a browser to start


@contextmanager
def _running(*command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet, **options) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _when_listening(connect):
    def attempt():
        with suppress(OSError):
            return [connect()]

    return eventually(attempt, PATIENCE)[0]


class WebKit:
    @classmethod
    @contextmanager
    def started(cls, folder):
        port, home = free_port(), {"HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with _running(need("xvfb-run"), "-a", need("WebKitWebDriver"), f"--port={port}", env=os.environ | home):
            yield cls(f"http://127.0.0.1:{port}/session")

    def __init__(self, url):
        self._url, self._http = url, requests.Session()
        self._http.trust_env = False
        self._url += "/" + _when_listening(lambda: self._post("", capabilities={}))["sessionId"]

    def _post(self, path, **body):
        answer = self._http.post(self._url + path, json=body, timeout=PATIENCE)
        assert answer.ok, answer.text
        return answer.json()["value"]

    def go(self, url):
        self._post("/url", url=url)

    def evaluate(self, expression):
        return self._post("/execute/sync", script=f"return {expression}", args=[])

    def act(self, actions):
        self._post("/actions", actions=actions)


class Firefox:
    @classmethod
    @contextmanager
    def started(cls, folder):
        port = free_port()
        with _running(
            need("firefox-esr", "firefox"), "--headless", "--profile", folder, f"--remote-debugging-port={port}"
        ):
            yield cls(f"ws://127.0.0.1:{port}/session")

    def __init__(self, url):
        self._socket = _when_listening(lambda: websocket.create_connection(url, PATIENCE, suppress_origin=True))
        self._ids = count()
        self._send("session.new", capabilities={})
        self._page = {"context": self._send("browsingContext.getTree")["contexts"][0]["context"]}

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def go(self, url):
        self._send("browsingContext.navigate", url=url, wait="complete", **self._page)

    def evaluate(self, expression):
        script = f"JSON.stringify(({expression}) ?? null)"
        answer = self._send("script.evaluate", expression=script, target=self._page, awaitPromise=False)
        return json.loads(answer["result"]["value"])

    def act(self, actions):
        self._send("input.performActions", actions=actions, **self._page)
