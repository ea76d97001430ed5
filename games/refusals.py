"""The errors shown to players, each with the HTTP status and code that pages and the API use."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """Nothing was changed, and `str(refusal)` tells the player why."""

    status: int
    code: str
    message: "StrOrPromise"

    def __init__(self, message: "StrOrPromise | None" = None) -> None:
        super().__init__(str(message or self.message))

    @property
    def headers(self) -> dict[str, str]:
        return {}


class Forbidden(Refusal):
    status, code = 403, "forbidden"
    message = _("You cannot do that.")


class NoSeat(Forbidden):
    code = "no-seat"
    message = _("You have no seat in this game, so you can only watch.")


class NotYourTurn(Forbidden):
    code = "not-your-turn"
    message = _("It is not your turn.")


class Suspended(Forbidden):
    code = "suspended"
    message = _("You have been suspended by the people who run this site.")

    def __init__(self, reason: str = "") -> None:
        why = _("Their reason: %(reason)s") % {"reason": reason} if reason else ""
        super().__init__(f"{self.message} {why}".strip())


class Muted(Forbidden):
    code = "muted"


class CircleClosed(Forbidden):
    code = "circle-closed"
    # No reason is given: a player is never told that they are blocked.
    message = _("You cannot play or write to each other here just now.")


class NoSuchGame(Refusal):
    status, code = 404, "no-such-game"
    message = _("There is no game at this address. Check that the link is complete.")


class NoSuchMatch(Refusal):
    status, code = 404, "no-such-match"
    message = _("There is no match at this address. Check that the link is complete.")


class NoSuchCircle(Refusal):
    status, code = 404, "no-such-circle"
    message = _("There is nothing at this address. Check that the link is complete.")


class Conflict(Refusal):
    status, code = 409, "conflict"
    message = _("That is no longer possible.")


class StaleTurn(Conflict):
    code = "stale-turn"
    message = _("The game has moved on since that page was shown. This is the table now.")


class NotInPlay(Conflict):
    code = "not-in-play"
    message = _("This game is over.")


class GameFull(Conflict):
    code = "game-full"
    message = _("All the seats are taken, but you can watch.")


class PlayerAway(Conflict):
    code = "player-away"
    message = _(
        "The player who opened this game is not here just now, and its clock is fast. "
        "You can join when they are back, or choose another game."
    )


class TooLarge(Refusal):
    status, code = 413, "too-large"
    message = _("That is too large to send: the limit here is 64 KiB.")

    @classmethod
    def past(cls, limit: int) -> "TooLarge":
        text = _("That is too large to send: the limit here is %(size)s MB.")
        return cls(text % {"size": limit // 1024**2})


class BadField(Refusal):
    status, code = 422, "bad-field"
    message = _("Something in the form is missing or wrong.")


class MoveUnreadable(BadField):
    code = "unreadable-move"
    message = _("That move could not be read. Choose one of the moves shown.")


class MoveIllegal(BadField):
    code = "illegal-move"
    message = _("Your roll does not allow that move. Choose one of the moves shown.")


class RateLimited(Refusal):
    status, code = 429, "rate-limited"
    message = _("That was too many in a short time. Wait a few minutes, then try again.")

    def __init__(self, retry_after: int, message: "StrOrPromise | None" = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.retry_after)}
