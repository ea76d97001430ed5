from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q
from django.utils import timezone

FAST_CLOCK = 60 * 60


def stop_decided_matches(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The worker stops them. Their clocks stop here, so that no time-out gets in first."""
    alias = schema_editor.connection.alias
    pairings = apps.get_model("tournaments", "Pairing").objects.using(alias)
    games = apps.get_model("games", "Game").objects.using(alias)
    in_play = Q(game__status="playing") | Q(game__match__status="playing")
    running = pairings.exclude(outcome="").filter(in_play)
    theirs = Q(pk__in=running.values("game")) | Q(match__in=running.values("game__match"))
    games.filter(theirs, status="playing").update(deadline=None, warning_due_at=None)
    running.update(stop_due_at=timezone.now())


def count_tie_breaks_again(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The worker works out the skill again, and with it a finished tournament's places."""
    alias = schema_editor.connection.alias
    pairings = apps.get_model("tournaments", "Pairing").objects.using(alias)
    decided = pairings.exclude(outcome="").exclude(game=None)
    in_doubt = decided.filter(Q(skill__isnull=False) | Q(winning_seat=None))
    in_doubt.update(skill_due_at=timezone.now())


def bring_back_to_leagues(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Those whom one forfeit or missed match dropped from all later rounds."""
    entrants = apps.get_model("tournaments", "Entrant").objects
    entrants.using(schema_editor.connection.alias).filter(
        presence="away",
        tournament__system="round-robin",
        tournament__status="playing",
        tournament__clock__gte=FAST_CLOCK,
    ).update(presence="playing")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_stop_decided_matches")]

    operations = [
        migrations.RunPython(stop_decided_matches, migrations.RunPython.noop),
        migrations.RunPython(count_tie_breaks_again, migrations.RunPython.noop),
        migrations.RunPython(bring_back_to_leagues, migrations.RunPython.noop),
    ]
