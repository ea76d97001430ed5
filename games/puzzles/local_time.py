"""The player's own day. A script, or a form, puts their offset from UTC in a cookie."""

from datetime import UTC, datetime
from datetime import timezone as fixed_zone

from django.http import HttpRequest
from django.utils import timezone

from games.puzzles.daily import GREATEST_OFFSET, LEAST_OFFSET, MINUTE
from games.web.http import whole_number

COOKIE = "utc_offset"
# In minutes: the whole hours, and the other offsets that are in use.
OFFSETS = sorted(
    [*range(-720, 841, 60), -570, -210, -150, 210, 270, 330, 345, 390, 525, 570, 630, 765, 825]
)


def read_offset(text: str | None) -> int | None:
    minutes = whole_number(text)
    on_earth = minutes is not None and LEAST_OFFSET / MINUTE <= minutes <= GREATEST_OFFSET / MINUTE
    return minutes if on_earth else None


def offset_of(request: HttpRequest) -> int:
    return read_offset(request.COOKIES.get(COOKIE)) or 0


def now_at(offset: int) -> datetime:
    return timezone.now().astimezone(fixed_zone(offset * MINUTE) if offset else UTC)


def now_for(request: HttpRequest) -> datetime:
    return now_at(offset_of(request))
