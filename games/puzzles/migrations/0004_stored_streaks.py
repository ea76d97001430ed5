from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0003_queue_latest_games")]

    operations = [
        migrations.AddField(
            "dailyresult",
            "streak",
            models.PositiveIntegerField(
                db_default=0, default=0, help_text="The days in a row, up to this one."
            ),
        ),
        migrations.AddField(
            "dailyresult",
            "longest_streak",
            models.PositiveIntegerField(
                db_default=0, default=0, help_text="The longest up to this day."
            ),
        ),
        migrations.AddIndex(
            "dailyresult",
            models.Index(
                fields=["player", "-day"], name="latest_on_time", condition=models.Q(on_time=True)
            ),
        ),
        migrations.AddIndex(
            "repetition", models.Index(fields=["player", "-due_at"], name="repetitions_due")
        ),
    ]
