"""The moderation app takes over its model. The table stays as it is."""

from django.db import migrations

RELABEL = "UPDATE django_content_type SET app_label = %s WHERE app_label = %s AND model = 'measure'"


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0006_backups"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Measure")]),
        migrations.RunSQL([(RELABEL, ["moderation", "club"])], [(RELABEL, ["club", "moderation"])]),
    ]
