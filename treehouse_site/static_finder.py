from typing import Any

from django.apps import apps
from django.contrib.staticfiles.finders import AppDirectoriesFinder


class LibrariesFinder(AppDirectoriesFinder):
    """The static files of installed apps, but not of our own, which STATICFILES_DIRS lists.

    They would be collected a second time with no prefix, where their relative imports break.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        names = [app.name for app in apps.get_app_configs() if not app.name.startswith("games.")]
        super().__init__(names, *args, **kwargs)
