"""Release 1.1 offered the mistakes of a player's ten latest games. Queue those, to keep them."""

from typing import Any

from django.db import migrations
from django.db.models import F, Window
from django.db.models.functions import RowNumber


def queue_latest_games(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    Seat, UnreadSeat = apps.get_model("games", "Seat"), apps.get_model("puzzles", "UnreadSeat")
    seats = (
        Seat.objects.using(database)
        .filter(player__isnull=False, finished_at__isnull=False)
        .filter(game__players=2, game__turn__gt=0, game__hotseat=False)
        .exclude(name="")
        .annotate(age=Window(RowNumber(), F("player"), ["-finished_at", "-id"]))
        .filter(age__lte=10)
    )
    rows = seats.values_list("pk", "player", "finished_at")
    UnreadSeat.objects.using(database).bulk_create(
        (UnreadSeat(seat_id=seat, player_id=player, due_at=at) for seat, player, at in rows), 500
    )


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0002_waiting_mistakes_and_travel")]

    operations = [migrations.RunPython(queue_latest_games, migrations.RunPython.noop)]
