"""The `treehouse` command."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import Error

from games.data_dir import data_dir
from treehouse_site.server import failures, private_files, schema

# These write source files, which must keep their usual permissions.
WRITE_SOURCE = {"compilemessages", "makemessages", "makemigrations", "squashmigrations", "startapp"}


def main() -> None:
    """With no arguments or `party`, serve the site. With others, run that management command."""
    _refuse_windows()
    is_party = sys.argv[1:2] == ["party"]
    if is_party:
        about = "Serve the site to the local network, and print its address with a QR code."
        argparse.ArgumentParser("treehouse party", description=about).parse_args(sys.argv[2:])
        os.environ["TREEHOUSE_HOST"] = "0.0.0.0"
    elif sys.argv[1:]:
        manage(sys.argv)
        return
    os.environ["TREEHOUSE_SERVING"] = "on"
    with _configured():
        private_files.protect()
        from treehouse_site.server.serving import serve

        serve(is_party=is_party)


def manage(argv: list[str]) -> None:
    _refuse_windows()
    if argv[1:2] == ["verify"]:  # It needs no key, so it should make no data folder.
        os.environ["SECRET_KEY"] = "unused"
    else:
        with suppress(OSError):  # A command that needs the folder will say so.
            data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    with _configured():
        if WRITE_SOURCE.isdisjoint(argv[1:2]):
            private_files.protect()
        execute_from_command_line(argv)


def _refuse_windows() -> None:
    """The settings and the server need fcntl, resource and Unix signals."""
    if sys.platform == "win32":
        sys.exit("Treehouse runs on Linux, macOS or WSL: on Windows, install WSL and run it there.")


@contextmanager
def _configured() -> Iterator[None]:
    """Load the settings, and end with one sentence on any failure that the operator can mend."""
    _escape_unprintable_letters()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "treehouse_site.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018
        yield
    except KeyboardInterrupt:
        sys.exit(130)
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except Exception as error:
        if isinstance(error, Error) and _database_is_newer():
            sys.exit(schema.NEWER)
        if settings.configured and (sentence := failures.explain(error)):
            sys.exit(sentence)
        raise


def _escape_unprintable_letters() -> None:
    """A name or a path may have letters that the terminal's encoding lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _database_is_newer() -> bool:
    try:
        return schema.is_newer()
    except Error:
        return False
