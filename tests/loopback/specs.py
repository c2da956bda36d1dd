"""Checks of outgoing requests against the platforms' API descriptions, where those are present."""

import json
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

FOLDER = Path(__file__).parents[3] / "shared" / "specs"
_SCALARS = {"Integer": int, "String": str, "Boolean": bool, "Float": float | int, "InputFile": bytes}


@cache
def _load(name):
    return json.loads((FOLDER / name).read_bytes()) if FOLDER.is_dir() else None


@cache
def _discord_validator(method, route):
    spec = _load("discord-openapi.json")
    body = spec["paths"][route][method].get("requestBody")
    schema = body["content"]["application/json"]["schema"] if body else {"type": "null"}
    return Draft202012Validator({**schema, "components": spec["components"]})


def discord_errors(method, route, body):
    if not _load("discord-openapi.json"):
        return []
    # The documentation numbers uploads 0, 1...; the description wrongly wants them quoted.
    body = json.loads(re.sub(r'"id": (\d), "filename"', r'"id": "\1", "filename"', json.dumps(body)))
    return [
        f"{route}: {error.message[-300:]}" for error in _discord_validator(method, route).iter_errors(body)
    ]


def telegram_errors(method, fields):
    spec = _load("telegram-bot-api.json")
    return [f"{method}: {fields}"] if spec and not _has_fields(spec, spec["methods"][method], fields) else []


def _has_fields(spec, shape, value):
    fields = {field["name"]: field for field in shape.get("fields", ())}
    return (
        isinstance(value, dict)
        and value.keys() <= fields.keys()
        and all(name in value for name, field in fields.items() if field["required"])
        and all(any(_is(spec, kind, value[name]) for kind in fields[name]["types"]) for name in value)
    )


def _is(spec, kind, value):
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(
            _is(spec, kind.removeprefix("Array of "), item) for item in value
        )
    if kind in _SCALARS:
        return isinstance(value, _SCALARS[kind])
    shape = spec["types"][kind]
    if "subtypes" in shape:
        return any(_is(spec, subtype, value) for subtype in shape["subtypes"])
    return _has_fields(spec, shape, value)
