from importlib import import_module

from games.web import converters  # noqa: F401 (registers them)

# Patterns are tried in order, so the busiest come first.
FEATURES = [
    "table",
    "social",
    "study",
    "api",
    "seeks",
    "web",
    "accounts",
    "notify",
    "exports",
    "matches",
    "tournaments",
    "fairplay",
    "puzzles",
    "club",
]

# One flat list: each level of `include()` would cost every request a match of its own.
urlpatterns = [
    pattern for name in FEATURES for pattern in import_module(f"games.{name}.urls").urlpatterns
]
