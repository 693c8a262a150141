"""Sending a teacher's sound or picture."""

from flask import Response, request

from inkcoach_school.tables.lessons import Attachment


def media_response(attachment: Attachment) -> Response:
    content = attachment.content
    answer = Response(content, mimetype=attachment.media_type, headers={"Cache-Control": "private, no-cache"})
    answer.add_etag()
    # Safari plays no sound from a server that does not take ranges.
    answer.make_conditional(request, accept_ranges=True, complete_length=len(content))
    return answer
