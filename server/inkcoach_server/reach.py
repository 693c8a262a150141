"""Whether any other device has reached this laptop at the address that it has now."""

from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

from inkcoach_school.settings import Settings
from inkcoach_server import network
from inkcoach_server.network import OURSELVES


@dataclass(frozen=True)
class Outlook:
    urls: list[str]  # the one in the QR code comes first
    reached: bool
    moved_from: str | None  # where tablets last found it, if that is no longer its address

    @property
    def address(self) -> str:
        return urlsplit(self.urls[0]).netloc

    @property
    def has_network(self) -> bool:
        return urlsplit(self.urls[0]).hostname not in OURSELVES


class Reach:
    def __init__(self, settings: Settings, listening: tuple[str, int]) -> None:
        self._settings, self._listening = settings, listening
        self._file = settings.folder / "address.txt"
        self._last_found = self._file.read_text("utf-8", "replace") if self._file.exists() else None
        self._urls = network.tablet_urls(settings, *listening)
        self._found: str | None = None

    def note(self, environ: WSGIEnvironment) -> None:
        """Told of every request. One from this computer proves nothing: it passes no firewall."""
        if self._found:
            return
        url = f"http://{environ.get('HTTP_HOST', '')}"
        own = {urlsplit(each).hostname for each in self._urls} - set(OURSELVES)
        with suppress(ValueError, OSError):
            if urlsplit(url).hostname not in OURSELVES and environ["REMOTE_ADDR"] not in own:
                self._found = url if url in self._urls else self._urls[0]
                self._file.write_text(self._found, "utf-8")

    def look(self) -> Outlook:
        self._urls = network.tablet_urls(self._settings, *self._listening)
        if self._found and self._found not in self._urls:
            self._last_found, self._found = self._found, None
        moved = self._last_found and self._last_found not in self._urls
        return Outlook(self._urls, bool(self._found), urlsplit(self._last_found or "").netloc if moved else None)
