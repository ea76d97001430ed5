"""List the logins that began before any were noted, so that their owners can end them."""

import json
import zlib
from datetime import timedelta

from django.apps.registry import Apps
from django.conf import settings
from django.core import signing
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def unverified(signed: str) -> dict[str, object]:
    """A restore migrates before the backup's key is in place. A false login is dropped later."""
    payload = signed.partition(":")[0]
    try:
        data = signing.b64_decode(payload.removeprefix(".").encode())
        return dict(json.loads(zlib.decompress(data) if payload.startswith(".") else data))
    except (ValueError, zlib.error):
        return {}


def note_logins(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    sessions = apps.get_model("sessions", "Session").objects.using(alias)
    logins = apps.get_model("usersessions", "UserSession").objects.using(alias)
    accounts = apps.get_model(settings.AUTH_USER_MODEL).objects.using(alias)
    known = {str(pk) for pk in accounts.values_list("pk", flat=True)}
    lasts = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    for session in sessions.filter(expire_date__gt=timezone.now()):
        data = unverified(session.session_data)
        if data.get("_auth_user_id") in known:
            began = session.expire_date - lasts
            fields = {"user_id": data["_auth_user_id"], "ip": "0.0.0.0", "created_at": began}
            logins.get_or_create(session_key=session.session_key, defaults=fields)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_former_usernames"),
        ("sessions", "0001_initial"),
        ("usersessions", "0001_initial"),
    ]

    operations = [migrations.RunPython(note_logins, migrations.RunPython.noop)]
