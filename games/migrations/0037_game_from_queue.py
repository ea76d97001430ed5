from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_old_matches(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Only its terms tell of such a match, and that two people began it as it was made."""
    games = apps.get_model("games.Game").objects
    first_games = games.filter(
        number=1,
        first_to=3,
        clock=30,
        lineup__contains="-",
        rematch_of=None,
        in_tournament=False,
        started_at__lt=models.F("created_at") + timedelta(milliseconds=100),
    )
    games.filter(match__in=first_games.values("match")).update(from_queue=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0036_claims")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="from_queue",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunPython(mark_old_matches, migrations.RunPython.noop),
    ]
