"""Give each game its lineup, and make a circle of the people who chose to play each other.

Games share a conversation only if just the same people sat at them, so nobody gains a message.
"""

import zlib
from collections import defaultdict
from datetime import datetime, timedelta
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Max

BATCH = 500
SEAT_COLUMNS = (
    *("game", "player", "bot", "name", "taken"),
    *("game__players", "game__hotseat", "game__public", "game__in_tournament", "game__rematch_of"),
    *("game__number", "game__first_to", "game__clock", "game__created_at", "game__started_at"),
)


def gather(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Game, Seat = apps.get_model("games.Game"), apps.get_model("games.Seat")
    Circle, Member = apps.get_model("games.Circle"), apps.get_model("games.Member")
    messages = apps.get_model("social.Message").objects
    with_messages = set(messages.values_list("game", flat=True).distinct())
    games: defaultdict[str, list[int]] = defaultdict(list)
    began: dict[str, datetime] = {}
    rows = Seat.objects.filter(game__imported=False).order_by("game", "number")
    found = rows.values_list(*SEAT_COLUMNS, named=True).iterator()
    for game, group in groupby(found, attrgetter("game")):
        seats = list(group)
        # A player whose seat was only reserved could not read what was said at that table.
        is_partly_private = game in with_messages and not all(seat.taken for seat in seats)
        if (lineup := _lineup(seats)) and not is_partly_private:
            games[lineup].append(game)
            if "-" in lineup and _chose_each_other(seats[0]):
                began.setdefault(lineup, seats[0].game__started_at)

    for lineup, ids in games.items():
        for start in range(0, len(ids), BATCH):
            Game.objects.filter(pk__in=ids[start : start + BATCH]).update(lineup=lineup)
    # Otherwise every old "good game" would appear on the first page as news.
    newest = messages.aggregate(pk=Max("pk"))["pk"] or 0
    circles = Circle.objects.bulk_create(
        (Circle(lineup=lineup, created_at=at) for lineup, at in began.items()), BATCH
    )
    members = (
        Member(circle=circle, player_id=int(pk), read_up_to=newest)
        for circle in circles
        for pk in circle.lineup.split("-")
    )
    Member.objects.bulk_create(members, BATCH)


def _lineup(seats: list[Any]) -> str:
    """`games.models.circle.lineup_of`, as it was when this was written."""
    people, others = sorted({seat.player for seat in seats if seat.player}), seats[1:]
    if not people or len(seats) < seats[0].game__players:
        return ""
    if len(people) > 1:
        return "-".join(map(str, people))
    if not (seats[0].game__hotseat or all(seat.bot for seat in others)):
        return ""
    names = "\n".join(seat.bot or seat.name for seat in others)
    return f"{people[0]}:{zlib.crc32(names.encode()):08x}"


def _chose_each_other(seat: Any) -> bool:
    if not seat.game__started_at or seat.game__number > 1:
        return False
    # Nothing marks a match from the queue but its terms, and that it began as it was made.
    began_at_once = seat.game__started_at - seat.game__created_at < timedelta(milliseconds=100)
    from_queue = began_at_once and (seat.game__first_to, seat.game__clock) == (3, 30)
    strangers = from_queue or seat.game__public or seat.game__in_tournament
    return bool(seat.game__rematch_of or not strangers)


def scatter(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("games.Circle").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0031_circles"), ("social", "0001_initial")]

    operations = [migrations.RunPython(gather, scatter)]
