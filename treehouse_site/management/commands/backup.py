from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError

from treehouse_site.backups import saving


class Command(BaseCommand):
    help = "Save the database and the keys in one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        file = file.absolute()  # Under a service manager, the current folder is not obvious.
        try:
            with saving.noting_failure():
                saving.back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except OperationalError as error:
            # The site's own database is only read, so it is the copy that ran out of room.
            if getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_FULL":
                raise CommandError(f"Cannot write {file}: its disk is full.") from None
            raise
        self.stdout.write(f"Saved and checked {file}. Keep it private: it holds secrets.")
