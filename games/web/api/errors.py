"""Whatever goes wrong under /api/v1/, the answer is `{"code": ..., "detail": ...}`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel, Field

from games.refusals import BadField, Refusal
from games.web.errors import with_status

View = Callable[..., HttpResponseBase]


class Error(BaseModel):
    """Every refusal. Nothing was changed."""

    code: str = Field(description="Stable: branch on this.", examples=["stale-turn"])
    detail: str = Field(description="A sentence for people. Its wording may change.")


class Unreadable(Refusal):
    status, code = 400, "bad-request"
    message = "The request could not be read. Its body must be JSON, in UTF-8."


class Unauthorized(Refusal):
    status, code = 401, "unauthorized"
    message = "Send a valid token as `Authorization: Bearer TOKEN`. POST guests gives you one."

    @property
    def headers(self) -> dict[str, str]:
        return {"WWW-Authenticate": "Bearer"}


class NoSuchRoute(Refusal):
    status, code = 404, "no-such-route"
    message = "There is no such call. /api/v1/docs lists them all; none ends in a slash."


class WrongMethod(Refusal):
    status, code = 405, "wrong-method"

    def __init__(self, allowed: str) -> None:
        super().__init__(f"This address takes only {allowed}.")
        self.allowed = allowed

    @property
    def headers(self) -> dict[str, str]:
        return {"Allow": self.allowed}


def answers(success: Any, *refusals: int) -> dict[int, Any]:
    """A call's answers, for the OpenAPI document. Any call can get the four that are added."""
    return {200: success} | dict.fromkeys(sorted({*refusals, 400, 413, 422, 503}), Error)


def answer(refusal: Refusal) -> HttpResponse:
    return with_status(JsonResponse({"code": refusal.code, "detail": str(refusal)}), refusal)


def install(api: NinjaAPI) -> None:
    for kind in (Refusal, ValidationError, HttpError, BadRequest, SuspiciousOperation):
        api.add_exception_handler(kind, lambda request, error: answer(_as_refusal(error)))


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return answer(NoSuchRoute())


def json_for_wrong_methods(view: View) -> View:
    """Django and django-ninja both answer a wrong method without raising anything."""

    @csrf_exempt
    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response = view(request, **kwargs)
        return answer(WrongMethod(response["Allow"])) if response.status_code == 405 else response

    return wrapper


def _as_refusal(error: object) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, ValidationError):
        return BadField(" ".join(map(_sentence, error.errors[:3])))
    return Unreadable()


def _sentence(problem: dict[str, Any]) -> str:
    # A location starts with where the value came from and, in a body, the view's name for it.
    source, *path = problem["loc"]
    path = path[1:] if source == "body" else path
    if not path:
        return "The body must be a JSON object."
    return f"{'.'.join(map(str, path))}: {problem['msg']}."
