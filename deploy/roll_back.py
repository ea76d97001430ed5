"""Usage: python roll_back.py BACKUP, with the site stopped and its variables set.

Undoes a failed upgrade's migrations. It runs on the version that made the backup, which may be any
release, and whose `restore` refuses a database that is newer than itself.
"""

import os
import shutil
import sys
import zipfile
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection


def put_back_sqlite(backup: Path) -> None:
    live = Path(connection.settings_dict["NAME"])
    draft = live.with_suffix(".rolling-back")
    with zipfile.ZipFile(backup) as archive, draft.open("wb") as unpacked:
        shutil.copyfileobj(archive.open("treehouse.sqlite3"), unpacked)
        unpacked.flush()
        os.fsync(unpacked.fileno())
    for suffix in ("-wal", "-shm"):
        Path(f"{live}{suffix}").unlink(missing_ok=True)
    draft.replace(live)


def put_back_postgres(backup: Path) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name = current_setting('application_name')"
            " AND pid <> pg_backend_pid()"
        )
        if cursor.fetchone():
            sys.exit("Another instance is using the database, so it was not rolled back.")
        cursor.execute("SELECT DISTINCT app FROM django_migrations")
        prefixes = ("django_", *(f"{app}_" for (app,) in cursor.fetchall()))
        ours = [
            name for name in connection.introspection.table_names() if name.startswith(prefixes)
        ]
        cursor.execute(f"DROP TABLE {', '.join(map(connection.ops.quote_name, ours))} CASCADE")
    try:
        call_command("restore", backup, moving=True)
    except TypeError:  # Release 1.1 has no such option.
        call_command("restore", backup)


if __name__ == "__main__":
    os.umask(0o077)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "treehouse_site.settings")
    django.setup()
    put_back = put_back_sqlite if connection.vendor == "sqlite" else put_back_postgres
    put_back(Path(sys.argv[1]))
