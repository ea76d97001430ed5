"""A circle's score is counted from its games, so nothing is carried from one to the next."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget_its_type(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    types = apps.get_model("contenttypes.ContentType").objects
    types.filter(app_label="games", model="carriedwins").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0001_initial"),
        ("auth", "0001_initial"),
        ("games", "0034_seat_stepped_out_and_reminded"),
    ]

    operations = [
        migrations.DeleteModel("CarriedWins"),
        migrations.RunPython(forget_its_type, migrations.RunPython.noop),
    ]
