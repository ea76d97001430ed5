"""All that depends on where the site runs. docs/hosting.md lists the variables."""

from contextlib import suppress
from urllib.parse import urlsplit

import django

from games.data_dir import data_dir
from treehouse_site.server import machine
from treehouse_site.server.private_files import stored_secret_key

from . import environment, services
from .app import *  # noqa: F403

DEBUG = environment.switch("TREEHOUSE_DEBUG", default=False)
DATA_DIR = data_dir()
NOTIFY_DELAY = environment.seconds("TREEHOUSE_NOTIFY_DELAY", default=120)
RATE_LIMITS = environment.switch("TREEHOUSE_RATE_LIMITS", default=True)
# A start stores this, unless it is "". Read the mode in force from `games.web.site.current()`.
ACCESS_AT_START = environment.choice("TREEHOUSE_ACCESS", ["open", "members"])

SECRET_KEY = environment.text("SECRET_KEY")
# `treehouse` explains an unusable folder itself. Django refuses an empty key when it is first used.
with suppress(OSError):
    SECRET_KEY = SECRET_KEY or stored_secret_key(DATA_DIR)

DATABASES = {
    "default": services.database(environment.text("DATABASE_URL"), DATA_DIR / "treehouse.sqlite3")
}
# PostgreSQL often has backups of its own, and copying a large one through Python is slow.
_on_sqlite = "sqlite" in DATABASES["default"]["ENGINE"]
BACKUPS_KEPT = environment.whole_number(
    "TREEHOUSE_BACKUPS_KEPT", default=7 if _on_sqlite else 0, lowest=0, highest=365
)

# Serving

WSGI_APPLICATION = "treehouse_site.wsgi.application"
LISTEN_HOST = environment.text("TREEHOUSE_HOST", "127.0.0.1").strip("[]")
LISTEN_PORT = environment.whole_number("PORT", default=8000, lowest=1, highest=65535)
WEB_WORKERS = environment.whole_number(
    "TREEHOUSE_WORKERS", default=machine.web_processes(), lowest=1, highest=256
)
TRUSTED_PROXIES = environment.networks("TREEHOUSE_TRUSTED_PROXIES")

# The front refuses a body past these sizes before Django sees it. A record of 1 MiB may triple
# when it is pasted into a form and percent-encoded.
BODY_LIMIT = 64 * 1024
LOGO_LIMIT = 20 * 1024 * 1024
BODY_LIMITS_BY_PATH = {
    "/games/import/": 3 * 1024 * 1024 + BODY_LIMIT,
    "/desk/site/logo/": LOGO_LIMIT + BODY_LIMIT,
}
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = max(BODY_LIMITS_BY_PATH.values())

# The site's address

_everywhere = LISTEN_HOST in ("0.0.0.0", "::")
_host = "localhost" if _everywhere else environment.bracketed(LISTEN_HOST)
_public_url = environment.origin("SITE_URL")
LISTEN_URL = f"http://{_host}:{LISTEN_PORT}"
SITE_URL = _public_url or LISTEN_URL
SITE_URL_IS_SET = bool(_public_url)
_site_host = environment.bracketed(urlsplit(SITE_URL).hostname or "")

ALLOWED_HOSTS = [_site_host, "localhost", "127.0.0.1", "[::1]"]
if _everywhere and not _public_url:
    # A phone on the same network knows this machine by an address that we cannot foresee.
    ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]

SECURE_SSL_REDIRECT = SITE_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains, and preloading, would bind the operator's other sites for a year or more.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Mail

# Sending only stores a mail. The worker hands it to EMAIL_URL's server, or else the desk's.
if django.VERSION >= (6, 1):
    MAILERS = {"default": {"BACKEND": "games.notify.backend.OutboxBackend"}}
else:
    EMAIL_BACKEND = "games.notify.backend.OutboxBackend"
OUTBOX_BACKEND, OUTBOX_OPTIONS = services.email(environment.text("EMAIL_URL", "dummymail://"))
EMAIL_URL_IS_SET = bool(environment.text("EMAIL_URL"))
_mail_domain = _site_host if _site_host.rpartition(".")[2][:1].isalpha() else "localhost"
DEFAULT_FROM_EMAIL = environment.text("EMAIL_FROM", f"Treehouse <treehouse@{_mail_domain}>")
SERVER_EMAIL = DEFAULT_FROM_EMAIL

# Static files: `treehouse` collects and hashes them. Tests and `runserver` use them where they lie.

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_COLLECTED = environment.switch("TREEHOUSE_SERVING", default=False)
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {
        "BACKEND": "treehouse_site.server.static_files.HashedStorage"
        if STATIC_COLLECTED
        else "django.contrib.staticfiles.storage.StaticFilesStorage"
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {
            "()": "treehouse_site.server.failures.RedactingFormatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"one_sentence": {"()": "treehouse_site.server.failures.OneSentence"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "filters": ["one_sentence"],
            "formatter": "redacting",
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "games": {"level": "INFO"},
        "treehouse_site": {"level": "INFO"},
        # Django's own handlers would print secret links whole.
        "django": {"handlers": [], "level": "WARNING"},
        "django.server": {"handlers": [], "level": "INFO", "propagate": True},
        # A refused move or a mistyped address is no news to the operator.
        "django.request": {"level": "ERROR"},
    },
}
