"""Keeping the log short, and free of secrets."""

import logging
import re

from treehouse_site import failures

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
        elif error and (sentence := failures.explain(error)):
            record.msg, record.args, record.exc_info = sentence, None, None
            if record.created < self._last_said.get(sentence, 0) + REPEAT_SECONDS:
                return False
            self._last_said[sentence] = record.created
        return True
