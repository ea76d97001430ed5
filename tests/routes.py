"""Every route of the site, for tests that must cover those yet to be written too."""

from django.apps import apps
from django.urls import URLResolver, get_resolver


def all_routes(patterns=None, prefix=""):
    """Yield each route as `ResolverMatch.route` gives it, with its pattern."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from all_routes(pattern.url_patterns, route)
        else:
            yield route, pattern


def database_contents(but=()):
    """Every row of every table, to compare before and after."""
    models = (model for model in apps.get_models() if model not in but)
    return {m._meta.label: list(m._default_manager.order_by("pk").values()) for m in models}
