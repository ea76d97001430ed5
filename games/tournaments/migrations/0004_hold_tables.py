from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_fair_ratings_data"),
        ("tournaments", "0003_mend_stored_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="pairing",
            name="seat_due_at",
            field=models.DateTimeField(
                blank=True, help_text="Set while one of the two is in another fast game.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(
                condition=models.Q(("seat_due_at__isnull", False)),
                fields=["seat_due_at"],
                name="pairing_seat_due_at",
            ),
        ),
    ]
