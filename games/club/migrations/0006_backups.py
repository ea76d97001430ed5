import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0005_keep_closed_sites_closed"),
    ]

    operations = [
        migrations.CreateModel(
            name="Backup",
            fields=[
                (
                    "digest",
                    models.CharField(
                        help_text="The file's SHA-256.",
                        max_length=64,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="identity",
            name="restored_at",
            field=models.DateTimeField(blank=True, help_text="Not set by --moving.", null=True),
        ),
    ]
