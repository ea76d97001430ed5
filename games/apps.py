from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.utils.module_loading import autodiscover_modules

# A feature registers things by having these modules, as it does with `admin.py`.
DISCOVERED = [
    "receivers",
    "personal",
    "privacy",
    "jobs",
    "notices",
    "desk",
    "profile_section",
    "slots",
]


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # `play` is part of this app, so its registrations are not discovered.
        from games.play import jobs, personal, privacy  # noqa: F401

        for module in DISCOVERED:
            autodiscover_modules(module)


class ReadOnlyAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "games.web.admin.ReadOnlySite"
