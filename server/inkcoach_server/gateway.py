"""The two WSGI layers around the app: one vets where a request comes from, one keeps pages off the event loop."""

import io
import socket
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.datastructures import Headers
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.test import run_wsgi_app
from werkzeug.wrappers import Response
from werkzeug.wsgi import ClosingIterator

from inkcoach_school.settings import Settings, listed
from inkcoach_server import network
from inkcoach_server.live.threads import Threads

PRIVATE = "inkcoach.private"  # in the environ: whether a password is safe on this connection
TOO_LARGE = "inkcoach.too_large"  # in the environ: the body was left out
MAX_UPLOAD_BYTES = 20 * 2**20
MAX_STRANGERS_BYTES = 8192  # a name and a password of 200 characters in any script take a third of it
MAX_FIELDS = 5000  # of a form: the longest has four for each of 200 lines
PAGE_THREADS = 6
FORWARDED = ("HTTP_FORWARDED", "HTTP_X_FORWARDED_", "HTTP_X_REAL_IP")


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text.removeprefix("::ffff:"))
    except ValueError:
        return None


class Vetting:
    """Refuses unknown Host names, and believes forwarded headers only from a configured proxy."""

    def __init__(self, app: WSGIApplication, settings: Settings, arrived: Callable[[WSGIEnvironment], None]) -> None:
        self.app, self.arrived = app, arrived
        self.proxied = ProxyFix(app, x_for=1, x_proto=1)
        self.proxies = [ip_network(proxy) for proxy in listed(settings.proxies)]
        own = socket.gethostname().lower()
        public = urlsplit(settings.public_url).hostname
        self.names = {"localhost", own, f"{own}.local", network.own_name(), public, *listed(settings.hosts)}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        host = environ.get("HTTP_HOST", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if name not in self.names and _address(name) is None:  # only a name can be rebound to us by a stranger
            return Response("Unknown host name. Add it to INKCOACH_HOSTS.\n", 400)(environ, start_response)
        self.arrived(environ)
        peer = _address(environ["REMOTE_ADDR"])
        forwarded = [key for key in environ if key.startswith(FORWARDED)]
        if peer and any(peer in proxy for proxy in self.proxies) and forwarded:
            environ[PRIVATE] = environ.get("HTTP_X_FORWARDED_PROTO") == "https"
            return self.proxied(environ, start_response)
        environ[PRIVATE] = bool(peer and peer.is_loopback and not forwarded)
        for key in forwarded:
            del environ[key]
        return self.app(environ, start_response)


class OffTheLoop:
    """Runs the app on native threads, so that no page or password hash holds up a verdict."""

    def __init__(self, app: WSGIApplication, may_upload: Callable[[WSGIEnvironment], bool]) -> None:
        self.app, self.may_upload = app, may_upload
        self.threads = Threads(PAGE_THREADS)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body = self._body(environ)
        detached = environ | {"wsgi.input": io.BytesIO(body or b""), TOO_LARGE: body is None}
        chunks, status, headers = self.threads.run(lambda: self._answer(detached))
        start_response(status, headers.to_wsgi_list())
        return chunks if isinstance(chunks, list) else self._stream(chunks)

    def _body(self, environ: WSGIEnvironment) -> bytes | None:
        """Read here, since the socket belongs to the loop. None if it is more than its sender may send."""
        body: bytes = environ["wsgi.input"].read(MAX_STRANGERS_BYTES + 1)
        if len(body) <= MAX_STRANGERS_BYTES:
            return body
        declared = int(environ.get("CONTENT_LENGTH") or 0)
        if declared > MAX_UPLOAD_BYTES or not self.threads.run(lambda: self.may_upload(environ)):
            return None
        body += environ["wsgi.input"].read(MAX_UPLOAD_BYTES + 1 - len(body))
        is_form = "urlencoded" in environ.get("CONTENT_TYPE", "").lower()  # Werkzeug counts only multipart fields
        return None if len(body) > MAX_UPLOAD_BYTES or (is_form and body.count(b"&") > MAX_FIELDS) else body

    def _answer(self, environ: WSGIEnvironment) -> tuple[Iterable[bytes], str, Headers]:
        chunks, status, headers = run_wsgi_app(self.app, environ)
        if "Content-Length" in headers:
            chunks = list(_closed_after(chunks))
        return chunks, status, headers

    def _stream(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """An export: each chunk may be made on another thread, and none waits for a slow reader."""
        source = _closed_after(chunks)
        try:
            while (chunk := self.threads.run(lambda: next(source, None))) is not None:
                yield chunk
        finally:
            self.threads.run(source.close)


def _closed_after(chunks: Iterable[bytes]) -> Generator[bytes, None, None]:
    with closing(ClosingIterator(chunks)) as source:
        yield from source
