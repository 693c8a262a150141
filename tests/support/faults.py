"""Capitals on the box's guide lines, each with one plain fault."""

import numpy as np

from tests.support.letters import line, ring, written

FOOT = np.array([500, 700])


def tidy(label):
    return written(label, strength=0)


def mapped(label, matrix, shift=(0, 0)):
    return [(stroke - FOOT) @ np.array(matrix).T + FOOT + shift for stroke in tidy(label)]


def turned(label, degrees):
    """Clockwise, and stood on the lines again."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    strokes = mapped(label, [[cos, -sin], [sin, cos]])
    heights = np.concatenate(strokes)[:, 1]
    return [(stroke - (500, heights.max())) * 500 / np.ptp(heights) + FOOT for stroke in strokes]


def smoothed(stroke, reach):
    padded = np.pad(stroke, ((reach, reach), (0, 0)), "reflect", reflect_type="odd")
    return np.column_stack([np.convolve(axis, np.ones(2 * reach + 1) / (2 * reach + 1), "valid") for axis in padded.T])


def open_o(share=0.07):
    """A small o on the lines, which stops short of closing by this share of a turn."""
    return [(ring(12, share - 1)[0] - 500) * 0.625 + (500, 575)]


def tee(stem_top=200):
    return [line((500, stem_top), (500, 700)), line((320, 200), (680, 200))]


def aitch(top):
    """An h whose stem starts at this height."""
    (stroke,) = tidy("h")
    return [np.column_stack((stroke[:, 0], np.interp(stroke[:, 1], (200, 450, 700), (top, 450, 700))))]


def faulty():
    """For each kind of note on a letter: the letter, and ink with that fault alone."""
    shaky = [stroke + 14 * np.sin(np.arange(len(stroke))[:, None] * 0.6 + (0, 1)) for stroke in tidy("L")]
    return {
        "gap": ("T", tee(280)),
        "overshoot": ("T", tee(90)),
        "pointed": ("O", [line((500, 200), (270, 380), (360, 700), (640, 700), (730, 380), (500, 200))]),
        "rounded": ("L", [smoothed(np.concatenate(tidy("L")), 18)]),
        "short": ("h", aitch(335)),
        "long": ("m", [np.concatenate((line((320, 350), (320, 445)), *tidy("m")))]),
        "tilted": ("E", turned("E", 22)),
        "wide": ("U", mapped("U", [[1.8, 0], [0, 1]])),
        "narrow": ("A", mapped("A", [[0.45, 0], [0, 1]])),
        "wobbly": ("L", shaky),
        "big": ("e", mapped("e", np.eye(2) * 1.55)),
        "small": ("E", mapped("E", np.eye(2) * 0.6)),
        "floats": ("e", mapped("e", np.eye(2), (0, -125))),
        "sinks": ("E", mapped("E", np.eye(2), (0, 125))),
    }
