"""The daily puzzle: which one it is, a player's tries at it, and their streak."""

from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Player
from games.puzzles.making import Proven, Wanted, make
from games.puzzles.models import Attempt, DailyResult
from games.puzzles.puzzle import Kind
from games.puzzles.questions import Line, Question, as_text, table_needed_by
from games.puzzles.storing import storing_an_answer

DAY = timedelta(days=1)
FIRST_DAY = date(2024, 1, 1)
TRIES = 3
# Whoever began a puzzle before midnight may finish it after.
GRACE = timedelta(hours=1)
# The furthest that any clock is from UTC.
LEAST_OFFSET, GREATEST_OFFSET = timedelta(hours=-12), timedelta(hours=14)
MINUTE = timedelta(minutes=1)
# A clock that has gone forward by more than this, in minutes, has travelled.
SUMMER_TIME = 60

# From Monday. Changing this would change every day's puzzle, past ones too.
_KINDS = (Kind.BEST, Kind.BEST, Kind.ROUTE, Kind.ROUTE, Kind.BEST, Kind.ROUTE, Kind.ROUTE)


class Streak(NamedTuple):
    current: int = 0
    longest: int = 0
    done_today: bool = False


def wanted_on(day: date) -> Wanted:
    return Wanted(_KINDS[day.weekday()], level=day.isoweekday())


@lru_cache(maxsize=512)
def puzzle_of(day: date) -> Proven:
    wanted = wanted_on(day)
    return make(wanted, f"daily {day.isoformat()}", table_needed_by(wanted.kind, wanted.rules))


def is_open(day: date) -> bool:
    """A day opens as soon as it has begun anywhere, so that a shared link always works."""
    return FIRST_DAY <= day <= (timezone.now() + GREATEST_OFFSET).date()


def is_in_time(day: date, local_time: datetime) -> bool:
    """Whether that day's puzzle can still add to a streak."""
    return (local_time - GRACE).date() <= day


def offset_of(local_time: datetime) -> int:
    return (local_time.utcoffset() or timedelta()) // MINUTE


def day_of(proven: Proven, today: date) -> date | None:
    """The day, within one of today, whose puzzle this is."""
    puzzle, solution = proven
    wanted = Wanted(puzzle.kind, solution.level, puzzle.rules)
    days = (day for day in (today, today - DAY, today + DAY) if wanted_on(day) == wanted)
    return next((day for day in days if puzzle_of(day).puzzle == puzzle), None)


def result_of(player: Player | None, day: date) -> DailyResult:
    """An unsaved one if they have not tried it."""
    stored = DailyResult.objects.filter(player=player, day=day).first() if player else None
    return stored or DailyResult(day=day)


def record(
    player: Player, day: date, line: Line, local_time: datetime, *, last_try: bool = False
) -> DailyResult:
    """Store a try. The same moves again cost nothing, and no moves at all is giving up."""
    proven, text = puzzle_of(day), as_text(line)
    solved = Question.of(proven).is_solved_by(line)
    with storing_an_answer(player):
        result = result_of(player, day)
        if result.finished_at:
            return result
        if line and text not in result.tries:
            result.tries.append(text)
        result.player, result.solved = player, solved
        result.utc_offset = offset_of(local_time)
        result.on_time = solved and is_in_time(day, local_time)
        if solved or last_try or not line or len(result.tries) >= TRIES:
            result.finished_at = timezone.now()
        result.save()
        if result.finished_at:
            recount_streaks(player)
        # So that the trainer never offers it.
        Attempt.objects.get_or_create(
            player=player, puzzle=proven.puzzle.id, defaults={"moves": text, "solved": solved}
        )
        return result


def streak_of(player: Player | None, today: date, utc_offset: int | None = None) -> Streak:
    """Days in a row solved on time. Today does not break it until its answer has been shown.

    A puzzle that was answered early counts, either way, once its day has come.
    """
    if player is None:
        return Streak()
    finished = _finished(player)
    start = finished.filter(on_time=True, day__lte=today).last()
    # A streak survives one missing day at most, so no earlier result after `start` can matter.
    recent = [
        result
        for result in finished.filter(day__gte=today - DAY)
        if result.day <= today or _local_time(result).date() >= result.day
    ]
    later = [result for result in recent if start is None or result.day > start.day]
    last, longest = _count_streaks(later, start)
    current = last.streak if last and _leads_to(last, today, utc_offset) else 0
    return Streak(current, longest, any(result.day == today for result in recent))


def recount_streaks(player: Player) -> None:
    """Store the streaks afresh. A result may come before others, by a link or from a guest."""
    results = list(_finished(player))
    before = {result.pk: (result.streak, result.longest_streak) for result in results}
    _count_streaks(results)
    changed = [each for each in results if (each.streak, each.longest_streak) != before[each.pk]]
    DailyResult.objects.bulk_update(changed, ["streak", "longest_streak"], 100)


def _finished(player: Player) -> QuerySet[DailyResult]:
    return DailyResult.objects.filter(player=player, finished_at__isnull=False).order_by("day")


def _count_streaks(
    results: list[DailyResult], last: DailyResult | None = None
) -> tuple[DailyResult | None, int]:
    """Set the streaks on the results that follow `last`.

    Return the latest result of the streak, or None if it is broken, and the longest streak.
    """
    longest = last.longest_streak if last else 0
    for result in results:
        if result.on_time:
            before = last.streak if last and _leads_to(last, result.day, result.utc_offset) else 0
            result.streak = before + 1
            result.longest_streak = longest = max(longest, result.streak)
            last = result
        elif not result.solved and is_in_time(result.day, _local_time(result)):
            last = None
    return last, longest


def _local_time(result: DailyResult) -> datetime:
    """The time on the player's clock when they finished."""
    assert result.finished_at
    return result.finished_at + (result.utc_offset or 0) * MINUTE


def _leads_to(result: DailyResult, day: date, utc_offset: int | None) -> bool:
    """Whether no day is missed before `day`. Travelling east may take a whole day away."""
    if utc_offset is None or result.utc_offset is None:
        return day <= result.day + DAY
    travelled_east = utc_offset - result.utc_offset > SUMMER_TIME
    return day <= result.day + (2 * DAY if travelled_east else DAY)


def streak_at(player: Player | None, local_time: datetime) -> Streak:
    return streak_of(player, local_time.date(), offset_of(local_time))
