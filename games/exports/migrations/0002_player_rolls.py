"""Give each player their share of the rolls that the site's totals already hold."""

from collections import Counter, defaultdict
from typing import Any

from django.db import migrations, models
from django.db.models import Count, F


def count_rolls(apps: Any, schema_editor: Any) -> None:
    Seat, PlayerRolls = apps.get_model("games.Seat"), apps.get_model("exports.PlayerRolls")
    uncounted = apps.get_model("exports.UncountedGame").objects.values("game")
    rolled = (
        Seat.objects.filter(player__name__gt="", finished_at__isnull=False)
        .exclude(game__in=uncounted)
        .filter(game__moves__seat=F("number"), game__moves__to_move=F("number"))
        .values_list("player", "game__moves__rolls")
        .annotate(Count("pk"))
        .order_by()
    )
    counts = defaultdict[int, Counter[str]](Counter)
    for player, rolls, times in rolled.iterator():
        for face in rolls.split():
            counts[player][face] += times
    rows = (PlayerRolls(player_id=player, by_face=by_face) for player, by_face in counts.items())
    PlayerRolls.objects.bulk_create(rows, 400)


class Migration(migrations.Migration):
    dependencies = [("exports", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="PlayerRolls",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        "games.player",
                        models.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                    ),
                ),
                ("by_face", models.JSONField(default=dict)),
            ],
            options={"verbose_name_plural": "player rolls"},
        ),
        migrations.RunPython(count_rolls, migrations.RunPython.noop),
    ]
