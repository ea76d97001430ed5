from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0028_models_move_to_their_apps")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="uncleaned_name",
            field=models.CharField(
                blank=True, db_default="", default="", editable=False, max_length=40
            ),
        ),
    ]
