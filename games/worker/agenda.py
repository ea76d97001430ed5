"""Which queues have work due, asked in one query.

The query is compiled once from the jobs' own querysets. Building it anew three times a second
would be most of an idle site's work.
"""

from datetime import UTC, datetime
from functools import cache
from typing import Any

from django.db import connection

from games.registry.jobs import JOBS, Queue
from games.worker import heartbeat

# Stands for the present time while the query is compiled.
_NOW = datetime(2001, 2, 3, 4, 5, 6, 7, UTC)


def queues_with_work(now: datetime) -> set[str]:
    """Return the names of the queues that have work due."""
    names, sql, parameters = _compiled()
    placeholder, present = map(connection.ops.adapt_datetimefield_value, (_NOW, now))
    with connection.cursor() as cursor:
        cursor.execute(sql, [present if value == placeholder else value for value in parameters])
        return {name for name, has_work in zip(names, cursor.fetchone(), strict=True) if has_work}


@cache
def _compiled() -> tuple[list[str], str, list[Any]]:
    queues = dict(heartbeat.QUEUES)
    for job in JOBS.values():
        queues |= job.queues
    tests, parameters = [], []
    for name, queue in queues.items():
        sql, values = compile_queue(name, queue)
        tests.append(f"EXISTS ({sql})")
        parameters += values
    return list(queues), f"SELECT {', '.join(tests)}", parameters


def compile_queue(name: str, queue: Queue) -> tuple[str, list[Any]]:
    """Refuse a queue that computes a time in Python, as that time would never move on."""
    later = _NOW.replace(year=_NOW.year + 1)
    (sql, values), (_, later_values) = (
        queue(moment).order_by().values("pk").query.sql_with_params() for moment in (_NOW, later)
    )
    placeholder = connection.ops.adapt_datetimefield_value(_NOW)
    if any(a not in (b, placeholder) for a, b in zip(values, later_values, strict=True)):
        raise ValueError(f"The queue {name!r} must add to the time in SQL: `Value(now) + delta`.")
    return sql, list(values)
