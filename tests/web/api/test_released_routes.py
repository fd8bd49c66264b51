"""Every route in a released /openapi.json is still there, and takes all that it took."""

import json
from pathlib import Path

import pytest

from deste.web.app import create_app
from deste.web.server.addresses import Addresses

SAMPLE = Path(__file__).parents[2] / "data/formats/routes-1.json"
_PROSE = ("title", "description")


def routes_of(document):
    """Each route's statuses of success, and what it takes as one schema: its parameters and its body."""

    def plain(schema, ignored):
        if "$ref" in schema:
            return plain(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]], ignored)
        found = {key: value for key, value in schema.items() if key not in ignored}
        for key, value in found.items():
            if key == "properties":
                found[key] = {name: plain(field, ignored) for name, field in value.items()}
            elif key == "anyOf":
                found[key] = [plain(choice, ignored) for choice in value]
            elif key in ("items", "additionalProperties") and isinstance(value, dict):
                found[key] = plain(value, ignored)
        return found

    def route(method, operation):
        # A field that a PATCH leaves out stays as it is, so its default means nothing.
        ignored = (*_PROSE, "default") if method == "patch" else _PROSE
        inputs = {f"{one['in']} {one['name']}": one for one in operation.get("parameters", ())}
        if body := operation.get("requestBody"):
            inputs["body"] = body | body["content"]["application/json"]
        return {
            "statuses": [status for status in operation["responses"] if status < "300"],
            "properties": {name: plain(one["schema"], ignored) for name, one in inputs.items()},
            "required": [name for name, one in inputs.items() if one.get("required")],
        }

    paths = document["paths"].items()
    return {f"{verb.upper()} {path}": route(verb, one) for path, verbs in paths for verb, one in verbs.items()}


def takes_all(new, old):
    """Whether the new schema takes whatever the old one did, with the same defaults. In doubt it says no."""
    if "anyOf" in old or "anyOf" in new:
        kept = old.get("default") in (None, new.get("default"))
        return kept and all(
            any(takes_all(now, _no_default(then)) for now in new.get("anyOf", [new]))
            for then in old.get("anyOf", [old])
        )
    fields = new.get("properties", {})
    return (
        all(name in fields and takes_all(fields[name], field) for name, field in old.get("properties", {}).items())
        and old.get("default") in (None, new.get("default"))
        and all(_no_stricter(key, value, old) for key, value in new.items() if key not in ("properties", "default"))
    )


def _no_default(schema):
    return {key: value for key, value in schema.items() if key != "default"}


def _no_stricter(key, value, old):
    if key == "required":
        return set(value) <= set(old.get(key, ()))
    if key == "enum":
        return key in old and set(value) >= set(old[key])
    if isinstance(value, dict) and isinstance(old.get(key), dict):
        return takes_all(value, old[key])
    return value == old.get(key) or (key, value) == ("additionalProperties", True)


def test_every_released_route_takes_what_it_took():
    today = routes_of(create_app(None, Addresses("127.0.0.1", 8000)).openapi())
    released = json.loads(SAMPLE.read_bytes())
    assert [name for name, route in released.items() if name not in today or not takes_all(today[name], route)] == []


@pytest.mark.parametrize(
    "stricter",
    [
        {"properties": {}},
        {"properties": {"pace": {"enum": ["fast"], "default": "fast"}}},
        {"properties": {"pace": {"enum": ["fast", "normal"], "default": "normal"}}},
        {"properties": {"pace": {"enum": ["fast", "normal"], "default": "fast", "maxLength": 4}}},
        {"properties": {"pace": {"enum": ["fast", "normal"], "default": "fast"}}, "required": ["pace"]},
    ],
)
def test_a_route_that_takes_less_is_noticed(stricter):
    old = {"properties": {"pace": {"enum": ["fast", "normal"], "default": "fast"}}}
    assert (takes_all(old, old), takes_all(stricter, old)) == (True, False)
