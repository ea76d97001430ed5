"""Any feature may define a kind of notice, and a lost seat becomes a kind of its own."""

from django.apps.registry import Apps
from django.db import migrations, models


def name_lost_seats(apps: Apps, schema_editor: object) -> None:
    """A lost seat was stored as a result, for a player who has no seat in that game."""
    seats = apps.get_model("games", "Seat").objects.filter(
        game=models.OuterRef("game"), player=models.OuterRef("delivery__player")
    )
    results = apps.get_model("notify", "Notice").objects.filter(kind="result")
    results.filter(~models.Exists(seats)).update(kind="lost-seat")


class Migration(migrations.Migration):
    dependencies = [("notify", "0001_initial")]

    operations = [
        migrations.AlterField("notice", "kind", models.CharField(max_length=40)),
        migrations.AddIndex(
            "delivery", models.Index(fields=["channel", "state", "sent_at"], name="delivery_state")
        ),
        migrations.RunPython(name_lost_seats, migrations.RunPython.noop),
    ]
