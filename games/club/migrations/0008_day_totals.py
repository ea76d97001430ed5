from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("club", "0007_measure_moves_to_moderation")]

    operations = [
        migrations.CreateModel(
            name="DayTotal",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                ("games", models.PositiveIntegerField()),
                (
                    "players",
                    models.PositiveIntegerField(
                        help_text="Those in the games that began on that day."
                    ),
                ),
                ("new_accounts", models.PositiveIntegerField()),
            ],
        ),
    ]
