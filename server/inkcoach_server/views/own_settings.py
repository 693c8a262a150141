"""Saving a child's own settings."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from inkcoach_school import own_settings
from inkcoach_school.tables.people import Child
from inkcoach_server.context import db

blueprint = Blueprint("own_settings", __name__)


@blueprint.post("/children/<int:child>/settings")
def save(child: Child) -> ResponseReturnValue:
    own_settings.change(db(), child, request.form)
    db().commit()
    flash(gettext("Saved."))
    return redirect(url_for("children.card", child=child), 303)
