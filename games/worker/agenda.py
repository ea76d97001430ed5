"""Which queues have work due, asked in one query.

The query is compiled once from the jobs' own querysets. Building it anew three times a second
would be most of an idle site's work.
"""

from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, NamedTuple

from django.db import connection

from games.models.prepared import named_parameters
from games.registry.jobs import JOBS, Queue
from games.worker import heartbeat

# A queue is compiled for both. The parameters that differ are those that follow the clock.
_SAMPLE_TIMES = datetime(2001, 2, 3, 4, 5, 6, tzinfo=UTC), datetime(2011, 12, 13, tzinfo=UTC)


class Query(NamedTuple):
    sql: str
    # A `timedelta` stands for that long after the present time.
    parameters: list[Any]


class Agenda(NamedTuple):
    queue_names: list[str]
    sql: str
    parameters: dict[str, Any]
    offsets: dict[str, timedelta]


def queues_with_work(now: datetime) -> set[str]:
    """Return the names of the queues that have work due."""
    names, sql, parameters, offsets = _agenda()
    adapt = connection.ops.adapt_datetimefield_value
    times = {name: adapt(now + offset) for name, offset in offsets.items()}
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters | times)
        return {name for name, has_work in zip(names, cursor.fetchone(), strict=True) if has_work}


@cache
def _agenda() -> Agenda:
    queues = dict(heartbeat.QUEUES)
    for job in JOBS.values():
        queues |= job.queues
    queries = [compile_queue(queue) for queue in queues.values()]
    sql = "SELECT " + ", ".join(f"EXISTS ({query.sql})" for query in queries)
    sql, parameters = named_parameters(
        sql, [each for query in queries for each in query.parameters]
    )
    offsets = {name: value for name, value in parameters.items() if isinstance(value, timedelta)}
    return Agenda(list(queues), sql, parameters, offsets)


def compile_queue(queue: Queue) -> Query:
    (sql, first), (_, second) = (
        queue(time).order_by().values("pk").query.sql_with_params() for time in _SAMPLE_TIMES
    )
    return Query(sql, [a if a == b else _offset(a, b) for a, b in zip(first, second, strict=True)])


def _offset(*values: object) -> timedelta:
    """SQLite takes a time as text, and PostgreSQL as a `datetime`. Both are in UTC."""
    first, second = (
        datetime.fromisoformat(str(value)).replace(tzinfo=UTC) - time
        for value, time in zip(values, _SAMPLE_TIMES, strict=True)
    )
    if first != second:
        raise ValueError("A queue may only add a fixed `timedelta` to the time that it is given.")
    return first
