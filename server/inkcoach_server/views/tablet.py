"""The child's workbook. All that happens in it goes through the `/tablet` socket."""

from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, g, render_template, request
from markupsafe import Markup

from inkcoach_school.tables.lessons import Attachment
from inkcoach_server import access
from inkcoach_server.access import MAX_ID, for_tablets
from inkcoach_server.views.helpers import spoken

blueprint = Blueprint("tablet", __name__)

STATIC = Path(__file__).parents[1] / "static"
# Each file of drawings, with what its ids begin with in the page.
SPRITES = {"icons.svg": "icon-", "pictures.svg": "picture-", "tablet/keywords.svg": "", "tablet/scenes.svg": ""}


@cache
def _sprites() -> Markup:
    """In the page itself, since a browser fetches a linked one again each time it is shown."""
    drawings = [(STATIC / name).read_text("utf-8").replace(' id="', f' id="{start}') for name, start in SPRITES.items()]
    return Markup("".join(drawings))


@blueprint.get("/tablet")
@for_tablets
def workbook() -> str:
    classroom = access.tablets_class()
    g.language = classroom.language
    number = (access.tablet() or abort(401)).number
    return render_template(
        "tablet/workbook.html", classroom=classroom, number=number, texts=spoken.texts(), sprites=_sprites()
    )


@blueprint.get(f"/tablet/attachments/<int(max={MAX_ID}):number>")
@for_tablets
def attachment(number: int) -> Response:
    found = access.of_tablets_class(Attachment, number)
    answer = Response(found.content, mimetype=found.media_type, headers={"Cache-Control": "private, no-cache"})
    answer.add_etag()
    # Safari plays no sound from a server that does not take ranges.
    answer.make_conditional(request, accept_ranges=True, complete_length=len(found.content))
    return answer
