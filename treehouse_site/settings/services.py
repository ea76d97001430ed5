"""From DATABASE_URL and EMAIL_URL to Django's settings. No message repeats a URL's password."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

SQLITE_OPTIONS = {
    # Taking the write lock at BEGIN lets a writer wait its turn. Upgrading later would fail.
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
    "PRAGMA journal_size_limit=16777216",
}
POSTGRES_OPTIONS = {
    "application_name": "treehouse",
    "connect_timeout": 5,
    # Notice within half a minute that the server's machine has gone without a word.
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
# The last @ ends the login, unless it is in the database's name or in the query.
POSTGRES_WITH_LOGIN = re.compile(
    r"postgres(ql)?://(?![^?]*/[^/?]*\?\w+=[^@]*@)[^/]*:.*@[^@?]*/[^@]+"
)
STARTTLS_PORTS = (25, 587)


def database(url: str, default_file: Path) -> dict[str, Any]:
    if not url:
        return _sqlite(default_file)
    try:
        if POSTGRES_WITH_LOGIN.fullmatch(url):
            url = _escape_login(url)
        parts = urlsplit(url)
        if parts.scheme not in ("postgres", "postgresql", "sqlite"):
            raise ValueError(parts.scheme)
        config: dict[str, Any] = Env.db_url_config(url)
        if config["NAME"] in ("", ":memory:"):
            raise ValueError(config["NAME"])
    except (KeyError, ValueError):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME, "
            "or be unset for SQLite."
        ) from None
    if parts.scheme == "sqlite":
        return _sqlite(Path(config["NAME"]).absolute())
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, whose driver is missing: "
            "install treehouse-online[postgres]."
        )
    return config | {
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": POSTGRES_OPTIONS | config.get("OPTIONS", {}),
    }


def _sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(file),
        "CONN_MAX_AGE": None,
        "OPTIONS": dict(SQLITE_OPTIONS),
    }


def email(url: str) -> tuple[str, dict[str, Any]]:
    """Return the path of a mail backend, and the arguments to make it with."""
    try:
        is_smtp = url.lower().startswith("smtp")
        parts = urlsplit(_escape_login(url) if is_smtp else url)
        # django-environ reads smtps:// as STARTTLS. To all others it means TLS from the start.
        if parts.scheme == "smtps" and parts.port not in STARTTLS_PORTS:
            parts = parts._replace(scheme="smtp+ssl")
        if is_insecure := parts.scheme == "smtp+insecure":
            parts = parts._replace(scheme="smtp")
        config: dict[str, Any] = Env.email_url_config(parts.geturl() if is_smtp else url)
        if is_smtp and not config["EMAIL_HOST"]:
            raise ValueError(parts.scheme)
    except (ImproperlyConfigured, KeyError, ValueError):
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:PORT, or be unset for no mail."
        ) from None
    backend = config["EMAIL_BACKEND"]
    if not is_smtp:
        return backend, {"file_path": config["EMAIL_FILE_PATH"]} if "filebased" in backend else {}
    use_ssl, use_tls = bool(config.get("EMAIL_USE_SSL")), bool(config.get("EMAIL_USE_TLS"))
    if not (use_ssl or use_tls or is_insecure):
        backend = "games.notify.smtp.EmailBackend"
    return backend, {
        "host": config["EMAIL_HOST"],
        "port": config["EMAIL_PORT"] or (465 if use_ssl else 587 if use_tls else 25),
        "username": config["EMAIL_HOST_USER"],
        "password": config["EMAIL_HOST_PASSWORD"],
        "use_ssl": use_ssl,
        "use_tls": use_tls,
        "timeout": 60,  # To connect and log in. games/notify/mail.py waits longer for the rest.
    }


def _escape_login(url: str) -> str:
    """Percent-encode the user and password. A bare /, ? or # in them would end the host early."""
    scheme, separator, rest = url.partition("://")
    login, at, place = rest.rpartition("@")
    return f"{scheme}{separator}{quote(login, safe='%:')}{at}{place}"
