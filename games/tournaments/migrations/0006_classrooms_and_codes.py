from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_acts_of_staff"),
    ]

    operations = [
        migrations.AddField(
            model_name="ruling",
            name="terms",
            field=models.JSONField(
                blank=True, db_default=[], default=list, help_text="Those changed."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="classroom",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="No clock, no chat, and rounds go by hand.",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="code",
            field=models.CharField(
                blank=True, editable=False, max_length=8, null=True, unique=True
            ),
        ),
        migrations.AlterField(
            model_name="pairing",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("played", "Played"),
                    ("bye", "Free round"),
                    ("no-show", "Did not come"),
                    ("forfeit", "Forfeit"),
                    ("corrected", "Corrected"),
                    ("deadline", "Decided at the deadline"),
                    ("unfinished", "Not finished"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="clock",
            field=models.PositiveIntegerField(blank=True, help_text="Seconds a move.", null=True),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("complete", "Every round has been played."),
                    (
                        "no-round",
                        "It ended early: another round would repeat a match or a free round.",
                    ),
                    ("all-met", "All who were still playing have met each other."),
                    ("too-few", "It ended early: fewer than two entrants were left to play."),
                    ("early", "The organiser ended it early."),
                    ("called-off", "It was called off before it began."),
                    ("abandoned", "It ended because nobody went on with it for 30 days."),
                    ("staff", "The people who run this site ended it."),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="system",
            field=models.CharField(
                choices=[
                    ("swiss", "Everyone plays every round"),
                    ("round-robin", "Everyone plays everyone"),
                ],
                max_length=11,
            ),
        ),
    ]
