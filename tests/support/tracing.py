"""The words, sentences and sums that ship with Inkcoach, traced exactly over the tablet's own model."""

from collections import defaultdict
from functools import cache

import inkcoach
from inkcoach_school.lessons import kinds
from inkcoach_school.plans import ready
from inkcoach_school.progression.copybook import Copybook
from inkcoach_school.progression.word_marking import mark_word
from inkcoach_school.progression.workbook import Asked

BANKED = {"words": "word", "sentences": "sentence"}


@cache
def ready_items():
    """For each starter, the exercise of each item of the plans and word banks that are offered in it."""
    found = defaultdict(dict)
    for plan in ready.by_key().values():
        for style in plan.styles:
            for field, banks in ready.banks(plan.language).items():
                found[style] |= {item: BANKED[field] for items in banks.values() for item in items}
            for lesson in plan.file.lessons:
                if (exercise := kinds.KINDS[lesson.kind].exercise) in kinds.WORD_EXERCISES:
                    found[lesson.alphabet or style] |= dict.fromkeys(lesson.items, exercise)
    return dict(found)


def traced(starter, items):
    """The level and notes of each item that falls short of a star."""
    copybook, short = Copybook(0, 0, inkcoach.load(starter)), {}
    for item in items:
        asked = Asked(lesson=0, step=0, version=0, kind=ready_items()[starter][item], label=item, help="trace")
        model = copybook.shown(asked.kind, item)
        attempt = mark_word(copybook, asked, model.strokes, inkcoach.Policy(), model.lines)[0]
        if attempt.level != "very-good" or attempt.noted:
            short[item] = attempt.level, attempt.noted
    return short
