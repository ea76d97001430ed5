"""Values that several calls take or give."""

from typing import Annotated, Any

from ninja import Path, Query
from pydantic import (
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
)

from games.models.game import PUBLIC_ID
from games.web.http import MAX_PAGE

# Described, not enforced: an id of the wrong form is a 404, like any other unknown one.
GameId = Annotated[
    str,
    WithJsonSchema({"type": "string", "pattern": f"^{PUBLIC_ID.pattern}$"}),
    Path(description="The last part of the game's link."),
]
PageNumber = Annotated[int, Query(ge=1, le=MAX_PAGE, description="Counts from 1.")]
NextPage = Annotated[int | None, Field(description="Null on the last page.")]


def judged_by_play(fallback: object) -> WrapValidator:
    """Pass a value of the wrong type on as `fallback`, for `play` to refuse in its due order."""

    def validate(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        try:
            return handler(value)
        except ValidationError:
            return fallback

    return WrapValidator(validate)


def page_of(number: int, size: int) -> slice:
    """The rows of one page, and one more to tell whether another follows."""
    return slice((number - 1) * size, number * size + 1)
