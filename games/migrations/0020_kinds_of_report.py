from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0019_failed_mail"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="kind",
            field=models.CharField(
                choices=[
                    ("message", "A message"),
                    ("name", "Their name"),
                    ("profile", "Their profile"),
                    ("challenge", "Their challenge"),
                ],
                db_default="message",
                default="message",
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(
                condition=models.Q(("handled", False)), fields=["id"], name="report_open"
            ),
        ),
    ]
