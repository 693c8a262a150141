"""The workbook uses nothing that iPadOS 15.0 or Chrome 90 lacks, going by MDN's compatibility tables."""

import json
import re
from collections import defaultdict
from pathlib import Path

import pytest

from tests.support.programs import lacking

ROOT = Path(__file__).parents[2]
TABLET = ROOT / "server/inkcoach_server/static/tablet"
TABLES = ROOT / "node_modules/@mdn/browser-compat-data/data.json"
OLDEST = {"safari_ios": 15.0, "chrome_android": 90}
NEWER_SYNTAX = r"\bstatic\s*\{|\(\?<[=!]|#\w+ in\b|\b(?:using \w+ =|with \{ type)"
NEWER_UNITS = r"\d(?:cq(?:[whib]|min|max)|[dsl]v(?:[wh]|min|max)|r?lh)\b"


def works(feature):
    """Unprefixed, in both browsers."""

    def has(browser, oldest):
        statements = feature["__compat"]["support"].get(browser, [])
        for each in statements if isinstance(statements, list) else [statements]:
            added = str(each["version_added"]).lstrip("≤")
            plain = not each.keys() & {"prefix", "alternative_name", "flags"}
            if plain and added[0].isdigit() and float(added) <= oldest < float(each.get("version_removed", "inf")):
                return True
        return False

    return all(has(*browser) for browser in OLDEST.items())


@pytest.fixture(scope="module")
def tables():
    if not TABLES.exists():
        lacking("@mdn/browser-compat-data (npm install)")
    return json.loads(TABLES.read_bytes())


@pytest.fixture(scope="module")
def script_faults(tables):
    """A method is too new if it is so on every kind of object that has one of that name."""
    objects = tables["api"] | tables["javascript"]["builtins"]
    members = defaultdict(list)
    for features in objects.values():
        for name in features.keys() - {"__compat"}:
            members[name.removesuffix("_static")].append(features[name])

    def faults(source):
        code = re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*", "", source, flags=re.S)
        methods = {name for name in re.findall(r"(?<!\.)\.(\w+)\(", code) if name in members}
        named = {name for name in re.findall(r"(?<![.\w])(\w+)[(.]", code) if name in objects}
        too_new = [name for name in methods if not any(map(works, members[name]))]
        return sorted(too_new + [name for name in named if not works(objects[name])] + re.findall(NEWER_SYNTAX, code))

    return faults


def style_faults(css, source):
    rules = re.sub(r"/\*.*?\*/", "", source, flags=re.S)
    used = [(name, css["selectors"].get(name)) for name in re.findall(r":([a-z][a-z-]*)(?=[^{};]*\{)", rules)]
    used += [(name, css["at-rules"].get(name)) for name in re.findall(r"@([a-z-]+)", rules)]
    functions = css["types"] | css["types"]["color"]
    used += [(name, functions.get(name)) for name in re.findall(r"([a-z-]+)\(", rules)]
    for name, value in re.findall(r"[{;]\s*([a-z][a-z-]*):([^;{}]*)(?=[;}])", rules):
        if f"-webkit-{name}:" not in rules:
            known = css["properties"][name]
            used += [(name, known), *((word, known.get(word)) for word in value.split())]
    return sorted(
        {name for name, feature in used if feature and not works(feature)} | {*re.findall(NEWER_UNITS, rules)}
    )


def modules(path, found):
    if path not in found and "vendor" not in path.parts:
        found.add(path)
        for imported in re.findall(r'(?:from|import) "(\.[^"]+)"', path.read_text()):
            modules((path.parent / imported).resolve(), found)
    return found


def test_the_scripts_run_on_the_oldest_tablets(script_faults):
    faults = {path.name: script_faults(path.read_text()) for path in modules(TABLET / "main.js", set())}
    assert {"pen.js", "voice.js"} < faults.keys()
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize("sheet", sorted(TABLET.glob("*.css")), ids=lambda path: path.name)
def test_the_styles_hold_on_the_oldest_tablets(tables, sheet):
    assert style_faults(tables["css"], sheet.read_text()) == []


def test_the_check_finds_what_is_too_new(tables, script_faults):
    script = "structuredClone(list.at(-1)); list.flat().findLast(f); class A { static {} }"
    assert script_faults(script) == ["at", "findLast", "static {", "structuredClone"]
    style = "a:has(b) { container-type: size; width: 9cqw; scale: 2; color: color-mix(in srgb, red, blue); }"
    assert style_faults(tables["css"], style) == ["9cqw", "color-mix", "container-type", "has", "scale", "size"]
