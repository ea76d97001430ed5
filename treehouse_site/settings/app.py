"""Settings that are the same on every site."""

from pathlib import Path

from csp.constants import NONE, SELF

from .accounts import *  # noqa: F403

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the templates inside this package; a checkout keeps them at the top.
_TEMPLATES = next(p for p in (_PACKAGE / "templates", _PACKAGE.parent / "templates") if p.is_dir())

INSTALLED_APPS = [
    "games",
    "games.web",
    "games.table",
    "games.accounts",
    "games.notify",
    "games.social",
    "games.study",
    "games.exports",
    "games.circles",
    "games.claims",
    "games.matches",
    "games.seeks",
    "games.fairplay",
    "games.puzzles",
    "games.club",
    "games.tournaments",
    "games.club.moderation",
    "games.api",
    "treehouse_site",
    "games.apps.ReadOnlyAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.usersessions",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "games.web.compression.QuickGZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "games.web.middleware.PunctuationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.web.middleware.RepeatMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "games.web.middleware.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.web.middleware.PlayerMiddleware",
    "games.club.access.MembersOnlyMiddleware",
    "games.web.middleware.FragmentMiddleware",
    "games.web.middleware.RefusalMiddleware",
    "games.seeks.browser.QueueMiddleware",
]

ROOT_URLCONF = "treehouse_site.urls"
CSRF_FAILURE_VIEW = "games.web.errors.csrf_failure"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # allauth looks for its pages under account/.
        "DIRS": [_TEMPLATES, _TEMPLATES / "accounts" / "allauth"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.web.templatetags.web",
                "games.web.repeats.tag",
            ],
        },
    }
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("pl", "Polski")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
