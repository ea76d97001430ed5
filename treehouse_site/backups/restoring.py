"""Making the site what a backup holds."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, Error, connection

from games.club import identity, rewinding
from games.club.models import Identity
from games.web import site
from treehouse_site.backups import archive, databases, saving
from treehouse_site.server import schema, startup
from treehouse_site.server.private_files import SECRET_KEY_FILE


def restore(file: Path, *, overwrite: bool, moving: bool) -> list[str]:
    """Return what to tell the operator. Nothing changes unless the whole backup is sound.

    `moving` promises that the site did nothing after the backup, so that nothing need end.
    """
    file.stat()  # A missing file deserves its own message.
    if not archive.is_backup(file):
        raise CommandError(f"{file} is not a Treehouse backup, or is cut short.")
    startup.check_data_folder()
    on_sqlite = connection.vendor == "sqlite"
    home = Path(connection.settings_dict["NAME"]).parent if on_sqlite else settings.DATA_DIR
    with (
        startup.startup_lock(),
        tempfile.TemporaryDirectory(dir=home, prefix=".restore-") as folder,
    ):
        if startup.site_is_running():
            raise CommandError("Treehouse is running on this data: stop it, then restore.")
        if not overwrite and databases.holds_data():
            raise CommandError(
                "This site already has data, and a restore would erase it: "
                "add --force if you mean that."
            )
        snapshot, key = Path(folder, archive.DATABASE_FILE), Path(folder, SECRET_KEY_FILE)
        archive.unpack(file, snapshot, key)
        report = _prepare(file, snapshot, moving)
        if on_sqlite:
            _replace_sqlite(snapshot)
        else:
            schema.migrate()
            with databases.attached(snapshot) as backup:
                databases.copy_rows(backup, DEFAULT_DB_ALIAS)
        shutil.move(key, settings.DATA_DIR / SECRET_KEY_FILE)
        saving.forget_failure()
        identity.refresh_copy()
    return report


def _prepare(file: Path, snapshot: Path, moving: bool) -> list[str]:
    """Make every change in the unpacked copy, so that no crash leaves a site with only some."""
    stays_closed, present = _is_closed(), None
    with suppress(Error):  # The database that is being replaced may be too damaged to read.
        if not moving and databases.exists():
            present = rewinding.read_present(archive.digest(file))
    with databases.as_default(snapshot):
        if schema.is_newer():
            raise CommandError(f"{file} was made by a newer version of Treehouse: upgrade first.")
        schema.migrate()
        report = ["Everything is as it was."] if moving else rewinding.rewind(present)
        if stays_closed:
            Identity.objects.update_or_create(pk=1, defaults={"members_only": True})
        if site.current().chat_off:
            Identity.objects.update_or_create(pk=1, defaults={"chat_off": True})
        if identity.stored().members_only:
            return [*report, "The site is for members only."]
        return [*report, "The site is open to anyone. An owner can close it at the desk."]


def _is_closed() -> bool:
    """Whether anything says so: the variable, this machine's copy, or the present database."""
    copy = site.current()
    if settings.ACCESS_AT_START == "members" or (copy is not site.UNKNOWN and copy.members_only):
        return True
    try:
        return databases.exists() and Identity.objects.filter(members_only=True).exists()
    except Error:
        return False


def _replace_sqlite(snapshot: Path) -> None:
    """Swap whole files, which works even when the old database is too damaged to open."""
    connection.close()
    live = connection.settings_dict["NAME"]
    for suffix in ("-wal", "-shm"):
        Path(f"{live}{suffix}").unlink(missing_ok=True)
    snapshot.replace(live)
