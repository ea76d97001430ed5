"""The player's own day. A script, or a form, puts their offset from UTC in a cookie."""

from datetime import UTC, date, datetime, time
from datetime import timezone as fixed_zone
from functools import lru_cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest
from django.utils import timezone

from games.puzzles import daily
from games.puzzles.forms import OffsetForm

COOKIE = "utc_offset"


@lru_cache(maxsize=1)
def offsets_on(day: date) -> list[int]:
    """Every offset, in minutes, that some time zone has during a day of UTC."""
    ends = [datetime.combine(day, moment, UTC) for moment in (time.min, time.max)]
    zones = map(ZoneInfo, available_timezones())
    return sorted({daily.offset_of(end.astimezone(zone)) for zone in zones for end in ends})


def now_at(offset: int) -> datetime:
    return timezone.now().astimezone(fixed_zone(offset * daily.MINUTE))


def now_for(request: HttpRequest) -> datetime:
    """In UTC if the cookie is missing or damaged."""
    form = OffsetForm({"offset": request.COOKIES.get(COOKIE)})
    return now_at(form.cleaned_data["offset"] if form.is_valid() else 0)
