"""Store the streak on each result that was on time, by the rules of `games.puzzles.daily`."""

from datetime import timedelta
from itertools import groupby
from typing import Any

from django.db import migrations


def count_streaks(apps: Any, schema_editor: Any) -> None:
    DailyResult = apps.get_model("puzzles.DailyResult")
    finished = DailyResult.objects.exclude(finished_at=None).order_by("player", "day")
    for _, group in groupby(finished.iterator(), lambda result: result.player_id):
        results, last, longest = list(group), None, 0
        for result in results:
            if result.on_time:
                result.streak = last.streak + 1 if last and _follows(result, last) else 1
                result.longest_streak = longest = max(longest, result.streak)
                last = result
            elif not (result.solved or _was_late(result)):
                last = None
        on_time = [result for result in results if result.on_time]
        DailyResult.objects.bulk_update(on_time, ["streak", "longest_streak"], 100)


def _follows(result: Any, last: Any) -> bool:
    known = None not in (result.utc_offset, last.utc_offset)
    travelled_east = known and result.utc_offset - last.utc_offset > 60
    return bool((result.day - last.day).days <= (2 if travelled_east else 1))


def _was_late(result: Any) -> bool:
    local_time = result.finished_at + timedelta(minutes=result.utc_offset or 0)
    return bool((local_time - timedelta(hours=1)).date() > result.day)


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0004_stored_streaks")]

    operations = [migrations.RunPython(count_streaks, migrations.RunPython.noop)]
