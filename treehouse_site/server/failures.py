"""Failures that the operator can mend, in plain words, and a short log with no secrets."""

import errno
import logging
import re
import shutil

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def explain(error: BaseException) -> str | None:
    """Return one sentence for the operator, or None if this is a fault in the code."""
    if isinstance(error, OSError) and error.errno in NO_ROOM:
        return _disk_is_full(error.filename or settings.DATA_DIR)
    if not isinstance(error, Error):
        return None
    cause = str(error).partition("\n")[0].rstrip(".")
    if code := getattr(error.__cause__, "sqlite_errorname", ""):
        return _explain_sqlite(code, cause)
    if getattr(error.__cause__, "sqlstate", None) == "53100":
        return "The disk of the PostgreSQL server is full: free some space there."
    if isinstance(error, (OperationalError, InterfaceError)):
        return f"Cannot use the database that DATABASE_URL names ({cause})."
    return None


def _explain_sqlite(code: str, cause: str) -> str | None:
    file = settings.DATABASES["default"]["NAME"]
    # With no room for its shared-memory file, SQLite reports only an I/O error.
    if code == "SQLITE_FULL" or (code.startswith("SQLITE_IOERR") and _nearly_full()):
        return _disk_is_full(file)
    kind = code.split("_")[1]
    if kind in ("BUSY", "CANTOPEN", "CORRUPT", "IOERR", "NOTADB", "READONLY"):
        return f"Cannot use the database {file} ({cause})."
    return None


def _nearly_full() -> bool:
    return settings.DATA_DIR.exists() and shutil.disk_usage(settings.DATA_DIR).free < 1024 * 1024


def _disk_is_full(path: object) -> str:
    return f"The disk that holds {path} is full: free some space there."


# One of our secret links, one of allauth's, or an API token. In `?next=`, slashes are encoded.
_BEFORE_A_SECRET = r"/t/|/invite/|/password/reset/key/|/confirm-email/|\bBearer\s"
SECRET = re.compile(rf"({_BEFORE_A_SECRET.replace('/', '(?:/|%2F)')})[^\s/?&'\"]+", re.IGNORECASE)
REPEAT_SECONDS = 60


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, so that arguments and tracebacks are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub(r"\1[hidden]", super().format(record))


class OneSentence(logging.Filter):
    """A full disk or a lost database is a sentence a minute, not a traceback for each request."""

    def __init__(self) -> None:
        super().__init__()
        self._last_said: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if record.name.startswith("django.security."):  # The client's fault, and not ours.
            record.exc_info = None
        elif error and (sentence := explain(error)):
            record.msg, record.args, record.exc_info = sentence, None, None
            if record.created < self._last_said.get(sentence, 0) + REPEAT_SECONDS:
                return False
            self._last_said[sentence] = record.created
        return True
