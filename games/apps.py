"""Loads each feature's modules, so that no other file has to list them."""

from importlib import import_module
from importlib.util import find_spec

from django.apps import AppConfig, apps

# These share the app label `games` and its migrations. A newer feature is a Django app of its own.
FEATURES = ("play", "web", "table", "accounts", "notify", "social", "study", "exports")
# Parts of an app that are laid out like a feature.
SUBPACKAGES = ["games.club.moderation"]
FOUND_MODULES = (
    "receivers",
    "personal",
    "privacy",
    "jobs",
    "desk",
    "profile_section",
    "slots",
    "admin",
)


class GamesConfig(AppConfig):
    name = "games"

    def import_models(self) -> None:
        super().import_models()
        _import_from([f"games.{feature}" for feature in FEATURES] + SUBPACKAGES, "models")

    def ready(self) -> None:
        own_apps = [app.name for app in apps.get_app_configs() if app.name.startswith("games.")]
        packages = [*(f"games.{feature}" for feature in FEATURES), *own_apps, *SUBPACKAGES]
        for module in FOUND_MODULES:
            _import_from(packages, module)


def _import_from(packages: list[str], module: str) -> None:
    for package in packages:
        if find_spec(f"{package}.{module}"):
            import_module(f"{package}.{module}")
