"""Forms that two teachers may have open at once. Each field carries what it showed, so only a change is saved."""

from flask import request

from inkcoach_school.errors import N_, Refusal


def _sent(field: str, stored: str) -> str:
    return request.form.get(field, stored).replace("\r\n", "\n")  # as browsers send every line's end


def edited(field: str, stored: str) -> str:
    """What to store: hers if she changed the field, else what is there now. Refuses to undo a colleague's change."""
    typed = _sent(field, stored)
    shown = _sent(f"was-{field}", stored)
    if typed == shown:
        return stored
    if stored not in (shown, typed):
        text = N_("A colleague has just changed “%(shown)s” to “%(theirs)s”. Save again to make it “%(yours)s”.")
        raise Refusal(text, shown=shown, theirs=stored, yours=typed)
    return typed


def refilled(field: str, stored: str) -> str:
    """What a field shows when its form comes back: her change, or else what is stored now."""
    typed = _sent(field, stored)
    return stored if typed == _sent(f"was-{field}", stored) else typed
