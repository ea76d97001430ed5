from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("club", "0008_day_totals")]

    operations = [
        *(
            migrations.AddField(
                "identity", name, models.BooleanField(db_default=False, default=False)
            )
            for name in ("chat_off", "access_chosen", "checklist_hidden")
        ),
        migrations.AddField(
            "identity", "backup_downloaded_at", models.DateTimeField(blank=True, null=True)
        ),
    ]
