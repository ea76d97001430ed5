import errno
import io
import logging

import pytest

from treehouse_site.server.failures import OneSentence


@pytest.fixture
def log(monkeypatch):
    """What the site's own handler writes."""
    (handler,) = (h for h in logging.getLogger().handlers if h.name == "stderr")
    monkeypatch.setattr(handler, "stream", io.StringIO())
    monkeypatch.setattr(handler, "filters", [OneSentence()])
    return handler.stream


@pytest.mark.parametrize(
    "text",
    [
        "/me/recover/t/s3cret/",
        "https://club.test/games/abc/t/1-0-s3cret/?x=1",
        "/accounts/login/?next=%2Fme%2Ft%2Fs3cret%2F",
        "/accounts/password/reset/key/1-s3cret/",
        "/accounts/confirm-email/MQ:1abc:s3cret/",
        "Authorization: Bearer s3cret",
    ],
)
@pytest.mark.parametrize("logger", ["django.request", "django.server", "games.worker"])
def test_secrets_are_hidden_in_messages_and_tracebacks(log, logger, text):
    logging.getLogger(logger).error("Failed: %s", text, exc_info=ValueError(text))
    assert log.getvalue().count("[hidden]") == 2
    assert "s3cret" not in log.getvalue()


def test_a_full_disk_is_one_sentence_however_many_requests_meet_it(log):
    for _ in range(3):
        full = OSError(errno.ENOSPC, "No space left on device", "/srv/data/file")
        logging.getLogger("django.request").error("Internal Server Error: %s", "/", exc_info=full)
    (line,) = log.getvalue().splitlines()
    assert line.endswith("The disk that holds /srv/data/file is full: free some space there.")
