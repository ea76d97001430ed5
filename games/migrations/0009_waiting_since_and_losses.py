"""Fill in `waiting_since`, and count leaving a game that nobody went on to win as a loss."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce


def fill(apps: Any, schema_editor: Any) -> None:
    games, moves, seats = (apps.get_model("games", m).objects for m in ("Game", "Move", "Seat"))
    last_move = moves.filter(game=OuterRef("pk")).order_by("-turn").values("played_at")[:1]
    games.update(waiting_since=Coalesce(Subquery(last_move), "started_at", "created_at"))
    for number in range(1, 5):
        left = seats.filter(result="void", number=number, game__departed__contains=str(number))
        left.update(result="lost")


class Migration(migrations.Migration):
    dependencies = [("games", "0008_leaving_and_presence")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
