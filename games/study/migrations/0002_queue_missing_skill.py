"""Release 1.0 stored no skill figure. Queue its games, so that the worker adds one."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery


def queue(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    seat = apps.get_model("games", "Seat").objects.filter(pk=OuterRef("pk"))
    missing = apps.get_model("study", "Performance").objects.filter(skill=None, due_at=None)
    missing.update(due_at=Subquery(seat.values("finished_at")))


class Migration(migrations.Migration):
    dependencies = [("study", "0001_initial")]

    operations = [migrations.RunPython(queue, migrations.RunPython.noop)]
