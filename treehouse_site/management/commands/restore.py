from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DataError

from treehouse_site.backups import archive, restoring
from treehouse_site.server.private_files import SECRET_KEY_FILE, stored_secret_key
from treehouse_site.settings import environment


class Command(BaseCommand):
    help = "Load a backup, made on either database, into this site. The site must be stopped."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="Erase the site's present data.")
        parser.add_argument(
            "--moving",
            action="store_true",
            help="The site was stopped before this backup, and has not run since: "
            "keep its logins, tokens, invitations and rated games.",
        )

    def handle(self, *args: Any, file: Path, force: bool, moving: bool, **options: Any) -> None:
        try:
            report = restoring.restore(file, overwrite=force, moving=moving)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        except DataError as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"PostgreSQL refused a value in {file} ({cause}).") from None
        self.stdout.write(f"Restored {file}, of {archive.made_at(file):%Y-%m-%d %H:%M} UTC.")
        for line in report:
            self.stdout.write(f"- {line}")
        if environment.text("SECRET_KEY") not in ("", stored_secret_key(settings.DATA_DIR)):
            self.stderr.write(
                "SECRET_KEY is not the backup's key, so everyone would be signed out: "
                f"unset it, or set it to the key in {settings.DATA_DIR / SECRET_KEY_FILE}."
            )
