"""The child's workbook. All that happens in it goes through the `/tablet` socket."""

from flask import Blueprint, Response, g, render_template, request

from inkcoach_school.tables.lessons import Attachment
from inkcoach_server import access
from inkcoach_server.access import MAX_ID, for_tablets
from inkcoach_server.views.helpers.wording import SHAPES, letter_name

blueprint = Blueprint("tablet", __name__)


@blueprint.get("/tablet")
@for_tablets
def workbook() -> str:
    classroom = access.tablets_class()
    g.language = classroom.language
    shapes = [(label, letter_name(label)) for label in SHAPES]
    return render_template("tablet/workbook.html", classroom=classroom, shapes=shapes)


@blueprint.get(f"/tablet/attachments/<int(max={MAX_ID}):number>")
@for_tablets
def attachment(number: int) -> Response:
    found = access.of_tablets_class(Attachment, number)
    answer = Response(found.content, mimetype=found.media_type, headers={"Cache-Control": "private, no-cache"})
    answer.add_etag()
    # Safari plays no sound from a server that does not take ranges.
    answer.make_conditional(request, accept_ranges=True, complete_length=len(found.content))
    return answer
