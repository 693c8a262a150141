"""What a browser is shown until the web process is ready. A first start takes a minute or more."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, render_template

from inkcoach.ink.kernel import share_compiled

RELOAD_SECONDS = 1


class Starting:
    """It answers at every address and asks for the same one again, so that the browser ends where it was sent."""

    def __init__(self, app: Flask) -> None:
        self.app = app
        self.making_demo = False

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"].startswith("/static/"):
            return self.app(environ, start_response)
        with self.app.request_context(environ):
            page = render_template("starting.html", done=share_compiled(), making_demo=self.making_demo)
        headers = {"Refresh": str(RELOAD_SECONDS), "Retry-After": str(RELOAD_SECONDS), "Cache-Control": "no-store"}
        return Response(page, 503, headers)(environ, start_response)
