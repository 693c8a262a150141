"""The loop from her picture to her album, in the engines of iPads and of Firefox."""

import pytest

from tests.support.other_browsers import Firefox, WebKit
from tests.support.programs import eventually
from tests.support.workbook import Pupil

MIDDLE = (
    "(({x, y, width, height}) => [x + width / 2, y + height / 2])(document.querySelector('%s').getBoundingClientRect())"
)


def drag(browser, places):
    eventually(lambda: browser.evaluate("!document.body.classList.contains('settling')"))
    first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0} for x, y in places)
    moves = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
    browser.act([{"type": "pointer", "id": "hand", "actions": moves}])


@pytest.mark.parametrize("engine", [WebKit, Firefox])
def test_she_sits_writes_is_rewarded_and_finishes(school, starter_copy, tmp_path, engine):
    classroom = school.classroom(school.teacher())
    school.lesson(classroom, starter_copy("print-upper"), "L", help="trace", goal="trace")
    tablet = school.tablet(classroom)
    (model,) = Pupil(tablet, classroom.children[0]).model()
    with engine.started(tmp_path) as browser:

        def wait_for(selector):
            eventually(lambda: browser.evaluate(f"Boolean(document.querySelector('{selector}'))"))

        browser.go(f"{school.url}/join")
        for cookie in tablet.cookies:
            browser.evaluate(f"document.cookie = '{cookie.name}={cookie.value}; path=/'")
        browser.go(f"{school.url}/tablet")
        wait_for("#children button")
        assert browser.evaluate("document.getElementById('old').offsetHeight") == 0
        drag(browser, [browser.evaluate(MIDDLE % "#children button")])
        wait_for("#under .marks")
        assert browser.evaluate("document.getElementById('pad').getBoundingClientRect().height / innerHeight") > 0.55
        scale, left, top = browser.evaluate("(m => [m.a, m.e, m.f])(document.getElementById('pad').getScreenCTM())")
        drag(browser, [(left + scale * x, top + scale * y) for x, y in [*model[::4], model[-1]]])
        wait_for("#shelf use[href$=lion]")
        height = "document.querySelector('#shelf g path').getBoundingClientRect().height"
        eventually(lambda: browser.evaluate(height) > 20)
