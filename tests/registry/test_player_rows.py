import pytest
from django.apps import apps
from django.db import models
from django.test.utils import isolate_apps

from games.models import Player
from games.notify.models import Device
from games.registry import player_rows
from games.registry.player_rows import RULES, Rows, Tidying


def without_a_rule(all_models):
    return [
        f"{model.__name__}.{field.name}"
        for model in all_models
        for field in model._meta.concrete_fields
        if field.related_model is Player and (model, field.name) not in RULES
    ]


def test_every_foreign_key_to_a_player_has_a_rule():
    assert without_a_rule(apps.get_models(include_auto_created=True)) == []


@isolate_apps("games")
def test_a_new_table_would_be_noticed():
    class Streak(models.Model):  # noqa: DJ008
        owner = models.ForeignKey(Player, models.CASCADE, related_name="+")

        class Meta:
            app_label = "games"

    assert without_a_rule([Streak]) == ["Streak.owner"]


def test_a_row_that_would_stop_a_guests_deletion_keeps_the_guest():
    for (model, field), rule in RULES.items():
        if model._meta.get_field(field).remote_field.on_delete is models.PROTECT:
            assert rule.tidying is Tidying.KEEPS_GUEST, (model, field)


def test_a_second_rule_for_one_key_is_refused():
    with pytest.raises(ValueError, match="already has a rule"):
        player_rows.register(
            Device, "player", sign_up=Rows.drop, deletion=Rows.keep, tidying=Tidying.KEEPS_GUEST
        )
