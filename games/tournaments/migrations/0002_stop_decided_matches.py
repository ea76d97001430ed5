from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_fair_ratings_data"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="pairing",
            name="stop_due_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="act",
            field=models.CharField(
                choices=[
                    ("forfeit", "Forfeit"),
                    ("correction", "Correction"),
                    ("removal", "Removal"),
                    ("readmission", "Readmission"),
                    ("new-terms", "New Terms"),
                    ("extra-round", "Extra Round"),
                    ("early-end", "Early End"),
                    ("not-started", "Not Started"),
                ],
                max_length=11,
            ),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(
                condition=models.Q(("stop_due_at__isnull", False)),
                fields=["stop_due_at"],
                name="pairing_stop_due_at",
            ),
        ),
    ]
