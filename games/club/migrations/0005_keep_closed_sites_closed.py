"""Release 1.1 stored no mode, so tell a closed site by who came in.

A site counts as closed if it has invited someone, and no stranger has joined or played since the
day before its latest invitation. TREEHOUSE_ACCESS overrules this at the start.
"""

from datetime import timedelta

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Max
from django.utils import timezone


def close_if_only_the_invited_came(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    invitations = apps.get_model("club", "Invitation").objects.filter(makes_owner=False)
    # Old invitations are deleted, but the staff's log remembers them.
    logged = apps.get_model("club", "StaffAct").objects.filter(act="invitation-made")
    times = [
        invitations.aggregate(latest=Max("created_at"))["latest"],
        logged.aggregate(latest=Max("at"))["latest"],
    ]
    if not any(times):
        return
    since = max(filter(None, times)) - timedelta(days=1)
    # A deleted account leaves a player with no user and no name.
    guests = apps.get_model("games", "Player").objects.filter(user=None).exclude(name="")
    accounts = apps.get_model(settings.AUTH_USER_MODEL).objects.filter(is_staff=False)
    # Who came by an invitation is forgotten with it, 90 days after its end.
    remembered_since = max(since, timezone.now() - timedelta(days=90))
    signs_of_strangers = [
        guests.filter(created_at__gt=since),
        guests.filter(created_games__created_at__gt=since),
        accounts.filter(admission=None, date_joined__gt=remembered_since),
    ]
    if not any(sign.exists() for sign in signs_of_strangers):
        identities = apps.get_model("club", "Identity").objects
        identities.update_or_create(pk=1, defaults={"members_only": True})


class Migration(migrations.Migration):
    dependencies = [("club", "0004_members_only")]

    operations = [migrations.RunPython(close_if_only_the_invited_came, migrations.RunPython.noop)]
