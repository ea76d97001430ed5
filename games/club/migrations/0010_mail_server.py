from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("club", "0009_chat_switch_and_checklist")]

    operations = [
        migrations.AddField(
            "identity",
            "sealed_mail_server",
            models.TextField(blank=True, db_default="", default=""),
        )
    ]
