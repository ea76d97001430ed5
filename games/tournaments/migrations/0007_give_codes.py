"""Give each tournament that is not over a code to join by."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.web import join_codes


def give_codes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    for pk in list(tournaments.exclude(status="finished").values_list("pk", flat=True)):
        code = join_codes.unused(tournaments, join_codes.TOURNAMENT_LENGTH)
        tournaments.filter(pk=pk).update(code=code)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_classrooms_and_codes")]

    operations = [migrations.RunPython(give_codes, migrations.RunPython.noop)]
