"""The OpenAPI document, and the same as a page that needs no script."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from games.api.root import api
from games.web import links
from games.web.lanes import STUDY, runs_in
from games.web.repeats.calls import OPENAPI_PARAMETER

Schema = dict[str, Any]


class Row(NamedTuple):
    name: str
    kind: str
    shape: str  # the named object to link to, if the value is or holds one
    optional: bool
    description: SafeString


@cache
def _document() -> Schema:
    document: Schema = json.loads(json.dumps(api.get_openapi_schema(path_prefix="/api/v1/")))
    for operations in document["paths"].values():
        if operations.get("post", {}).get("security"):
            operations["post"]["parameters"].append(OPENAPI_PARAMETER)
    return document


@runs_in(STUDY)
@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_document())


@runs_in(STUDY)
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    calls = [
        _call(method, path, operation)
        for path, operations in _document()["paths"].items()
        for method, operation in operations.items()
    ]
    bodies = {call["body"] for call in calls}
    shapes = [
        {"name": name, "about": _prose(schema), "rows": list(_rows(schema))}
        for name, schema in _document()["components"]["schemas"].items()
        if "properties" in schema and name not in bodies
    ]
    context = {"calls": calls, "shapes": shapes, "base": links.absolute(request, "/api/v1")}
    return render(request, "api/docs.html", context)


def _call(method: str, path: str, operation: Schema) -> dict[str, Any]:
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
    body_name = _shape(body.get("schema", {}))
    rows = [
        _row(each["name"], each["schema"], each["required"])
        for each in operation["parameters"]
        if each["in"] == "query"
    ]
    answers, security = operation["responses"], operation.get("security", [])
    return {
        "id": operation["operationId"],
        "tag": operation["tags"][0],
        "method": method.upper(),
        "path": path.removeprefix("/api/v1/"),
        "summary": operation["summary"],
        "about": _prose(operation),
        "token": "optional" if {} in security else "needed" if security else "not needed",
        "body": body_name,
        "rows": list(_rows(_named(body_name))) if body_name else rows,
        "answer": _shape(answers["200"]["content"]["application/json"]["schema"]),
        "refusals": [status for status in answers if status != "200"],
    }


def _rows(schema: Schema) -> Iterator[Row]:
    rows = [
        _row(name, each, name in schema.get("required", ()))
        for name, each in schema["properties"].items()
    ]
    yield from sorted(rows, key=lambda row: row.optional)


def _row(name: str, schema: Schema, required: bool) -> Row:
    return Row(name, _kind(schema), _shape(schema), not required, _prose(schema))


def _kind(schema: Schema) -> str:
    if "$ref" in schema:
        name = _name_of(schema)
        return _kind(_named(name)) if "enum" in _named(name) else name
    if "enum" in schema:
        return " | ".join(schema["enum"])
    if "items" in schema:
        return f"list of {_kind(schema['items'])}"
    if "additionalProperties" in schema:
        return f"object, each value a {_kind(schema['additionalProperties'])}"
    return " or ".join(map(_kind, _parts(schema))) or str(schema.get("format", schema["type"]))


def _shape(schema: Schema) -> str:
    if "$ref" in schema:
        return _name_of(schema) if "properties" in _named(_name_of(schema)) else ""
    inner = [schema[key] for key in ("items", "additionalProperties") if key in schema]
    return next(filter(None, map(_shape, inner + _parts(schema))), "")


def _parts(schema: Schema) -> list[Schema]:
    return [*schema.get("anyOf", ()), *schema.get("allOf", ())]


def _name_of(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _named(name: str) -> Schema:
    schema: Schema = _document()["components"]["schemas"][name]
    return schema


def _prose(schema: Schema) -> SafeString:
    """A description, with what stands between backticks set as code."""
    pieces = escape(schema.get("description", "")).split("`")
    return mark_safe("".join(f"<code>{p}</code>" if i % 2 else p for i, p in enumerate(pieces)))
