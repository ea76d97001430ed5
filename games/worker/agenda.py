"""What is due, in one cheap query. Building it by the ORM would be most of an idle site's work."""

from datetime import datetime, timedelta

from django.db import connection

# While a deadline is this near, downtime is measured to the second.
CLOSE = timedelta(minutes=10)

_ROWS = {
    "clocks": "games_game WHERE deadline IS NOT NULL",
    "close clocks": "games_game WHERE deadline <= %(close)s",
    "time-outs": "games_game WHERE deadline <= %(now)s",
    "bots": "games_game WHERE bot_due_at <= %(now)s",
    "notices": "games_game WHERE notice_due_at <= %(now)s",
    "warnings": "games_game WHERE warning_due_at <= %(now)s",
    "mail": "games_delivery WHERE channel = 'mail' AND due_at <= %(now)s",
    "push": "games_delivery WHERE channel = 'push' AND due_at <= %(now)s",
    "reviews": "games_performance WHERE due_at <= %(now)s",
    "vacations": """games_vacation away JOIN games_game ON waiting_for_id = away.player_id
        WHERE ends_at > %(now)s AND starts_at < deadline AND clock >= 86400
        AND (paused_until IS NULL OR paused_until <= %(now)s)""",
}
_QUERY = "SELECT " + ", ".join(f"EXISTS (SELECT 1 FROM {rows})" for rows in _ROWS.values())


def agenda(now: datetime) -> set[str]:
    """The names of the kinds of row of which there are any."""
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(_QUERY, {"now": adapt(now), "close": adapt(now + CLOSE)})
        return {name for name, found in zip(_ROWS, cursor.fetchone(), strict=True) if found}
