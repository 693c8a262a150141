"""What the measuring kernels share: the table that they fill, and the roles of a drawing's points."""

from inkcoach.formation.note import GROUPS

# The table has a row for each kind of note on form, which holds the worst fault of that kind.
KINDS = GROUPS["form"]
GAP, OVERSHOOT, POINTED, ROUNDED, SHORT, LONG, TILTED, WIDE, NARROW, WOBBLY = range(len(KINDS))

AMOUNT = 0  # in tolerances of the middle standard
AT, FROM, TO = 1, 2, 3  # the attempt's point where the fault is, and those that its ink runs between
MEND_X, MEND_Y = 4, 5  # where that point belongs; for the whole letter, MEND_X is the angle or the stretch to undo
COLUMNS = 6

# A role is a sum of these.
FREE = 1  # a tip that stands clear of other ink
TOUCH = 2  # a tip that lies on other ink
TOUCHED = 4  # the ink that it lies on
SHARP = 8  # a corner
LOOSE = 16  # ink that may touch or not, and be long or short
CREST, TROUGH = 32, 64  # the top or the bottom of a curve, or of a part that stands free
FLOURISH = 128  # a hook or a flick at a free end
STRAIGHT = 256
CONNECTOR = 512  # the lead-in or the exit of a joined letter
STEM = 1024  # the tip of an ascender or a descender

SIDEWAYS = 0.15  # of its rise: how far a lead-in or an exit runs sideways, at the least
