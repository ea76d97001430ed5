from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("club", "0010_mail_server")]

    operations = [
        migrations.AddField(
            "invitation",
            "code",
            models.CharField(blank=True, editable=False, max_length=8, null=True, unique=True),
        )
    ]
