"""The wall's switch for simulated children. Only a server started with `--demo` has it."""

import msgspec
from flask import Blueprint, abort, request

from inkcoach_school.tables.people import Classroom
from inkcoach_server.context import db
from inkcoach_server.demo import example_class
from inkcoach_server.demo.pretend_class import PretendClass
from inkcoach_server.views.wall import Switch


def blueprint(pretend_class: PretendClass) -> Blueprint:
    pages = Blueprint("demo", __name__)

    @pages.app_template_global()
    def simulating(classroom: Classroom) -> bool | None:
        """None for any other class: simulated work is stored like any other, so it must never land on real children."""
        return bool(pretend_class.running) if example_class.find(db()) is classroom else None

    @pages.post("/classes/<int:classroom>/simulation")
    def simulate(classroom: Classroom) -> dict[str, bool]:
        if simulating(classroom) is None:
            abort(404)
        on = msgspec.json.decode(request.data, type=Switch).on
        pretend_class.switch(classroom.id if on else None)
        return {"on": on}

    return pages
