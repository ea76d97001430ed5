from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def delete_notices_without_a_game(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Nothing forbade them, and the next migration's constraint would fail on one."""
    games = apps.get_model("games", "Game").objects.values("pk")
    apps.get_model("games", "Notice").objects.exclude(game__in=games).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0002_cache_table")]

    operations = [
        migrations.RunSQL("DROP TABLE IF EXISTS treehouse_cache", migrations.RunSQL.noop),
        migrations.RunPython(delete_notices_without_a_game, migrations.RunPython.noop),
    ]
