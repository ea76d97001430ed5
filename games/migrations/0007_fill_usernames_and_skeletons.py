from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery

from games.models.lookalikes import skeletons


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model(settings.AUTH_USER_MODEL).objects
    seats = apps.get_model("games", "Seat").objects.filter(player__user__isnull=False)
    username = users.filter(player=OuterRef("player")).values("username")
    seats.exclude(game__hotseat=True, number__gt=1).update(username=Subquery(username))

    skeleton = apps.get_model("games", "UsernameSkeleton")
    skeleton.objects.bulk_create(
        (
            skeleton(username_id=pk, text=text)
            for pk, name in users.filter(folded_username__isnull=False).values_list(
                "pk", "username"
            )
            for text in skeletons(name)
        ),
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0006_seat_username_and_skeletons")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
