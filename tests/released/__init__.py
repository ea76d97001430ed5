from functools import cache

from django.db.migrations.loader import MigrationLoader


@cache
def models_before_the_move():
    """The `apps` for calling an old migration's function, which looks for models under `games`."""
    return MigrationLoader(None).project_state(("games", "0027_reports_of_tournaments")).apps
