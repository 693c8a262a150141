"""A child at a tablet, over a socket."""

import secrets

from tests.support.programs import eventually

SCRIBBLE = [[[300, 300], [700, 340], [310, 420], [690, 520], [320, 600], [680, 690], [500, 250], [480, 700]]]


def backwards(strokes):
    return [stroke[::-1] for stroke in strokes]


class Pupil:
    """`Pupil(school.tablet(classroom), child)` sits her down and waits for an exercise."""

    def __init__(self, tablet, child, url=None):
        self.socket, self.child = tablet.socket("/tablet", url=url), child
        eventually(self.sit)

    def sit(self):
        self.exercise = self.socket.call("sit", {"child": self.child.id})["exercise"]
        return self.exercise

    @property
    def asked(self):
        return self.exercise["kind"], self.exercise["label"], self.exercise["help"]

    def model(self, **changes):
        """The teacher's strokes for the exercise in hand."""
        return self.socket.call("drawing", {"exercise": self.exercise | changes})["strokes"]

    def message(self, strokes, **changes):
        """An `attempt`; keyword arguments change its exercise."""
        uid = secrets.token_hex(12)
        return {"uid": uid, "child": self.child.id, "exercise": self.exercise | changes, "strokes": strokes}

    def stream(self, strokes):
        for number, points in enumerate(strokes):
            self.socket.emit("ink", {"stroke": number, "points": points})

    def write(self, strokes=None, **changes):
        """Submit this ink, or a copy of the model. Gives the acknowledgement, which has the `uid` and `verdict`."""
        answer = self.socket.call("attempt", self.message(strokes or self.model(**changes), **changes))
        assert "error" not in answer, answer
        self.exercise = answer["exercise"]
        return answer
