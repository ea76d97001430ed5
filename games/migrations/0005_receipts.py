import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_notice_constraint_and_uncounted_games"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                (
                    "answer",
                    models.BinaryField(
                        help_text="Encrypted. Empty while the request runs.", null=True
                    ),
                ),
            ],
        ),
    ]
