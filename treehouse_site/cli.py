"""The `treehouse` command."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line

from games.data_dir import data_dir
from treehouse_site import failures


def main() -> None:
    """With no arguments, serve the site. With any, run that management command."""
    if sys.argv[1:]:
        manage(sys.argv)
        return
    os.environ["TREEHOUSE_SERVING"] = "on"
    with _configured():
        from treehouse_site.serving import serve

        serve()


def manage(argv: list[str]) -> None:
    if argv[1:2] == ["verify"]:  # It needs no key, so it should make no data folder.
        os.environ.setdefault("SECRET_KEY", "unused")
    else:
        with suppress(OSError):  # A command that needs the folder will say so.
            data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    with _configured():
        execute_from_command_line(argv)


@contextmanager
def _configured() -> Iterator[None]:
    """Load the settings, and end with one sentence on any failure that the operator can mend."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "treehouse_site.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018
        yield
    except KeyboardInterrupt:
        sys.exit(130)
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except Exception as error:
        if settings.configured and (sentence := failures.explain(error)):
            sys.exit(sentence)
        raise
