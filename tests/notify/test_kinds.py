"""A kind of notice is one class, and the outbox outlives a change to the list of them."""

from importlib import import_module

import pytest
from django.apps import apps

from games.models.transactions import writing
from games.notify import due, failed, news
from games.notify.models import Delivery, Notice


class Nudge(news.News):
    kind, label, headline = "a-nudge-from-a-friend", "A nudge", "Somebody is waiting"
    sentences = ["Come <b>back</b>."]


@pytest.fixture
def nudged(table, subscribe, monkeypatch):
    monkeypatch.setitem(news.KINDS, Nudge.kind, Nudge)
    game = table()
    subscribe(game.people[1])
    with writing():
        due.post(Nudge(game.game, game.people[1].player))
    return game


def test_a_new_kind_is_listed_at_the_desk_and_sent(nudged, mail_after):
    assert failed.kind(Delivery.objects.get(state="waiting")) == "A nudge"
    [letter] = mail_after()
    assert (letter.subject, nudged.url in letter.paths) == ("Somebody is waiting", True)
    assert "Come <b>back</b>." in letter.text
    assert "Come &lt;b&gt;back" in letter.message.get_body(["html"]).get_content()
    assert "/mail/seat/" not in letter.text


def test_a_kind_whose_feature_was_removed_is_dropped(nudged, mail_after):
    del news.KINDS[Nudge.kind]
    waiting = Delivery.objects.get(state="waiting")
    assert failed.kind(waiting) == ""
    assert mail_after() == []
    assert Delivery.objects.get(pk=waiting.pk).state == "needless"


def test_two_kinds_cannot_share_a_name(nudged):
    with pytest.raises(ValueError, match="Two kinds"):
        news.register(Nudge)


def test_every_kind_that_a_release_stored_is_known_and_every_name_fits():
    assert {"invitation", "pairing", "turn", "warning", "result", "lost-seat"} <= news.KINDS.keys()
    assert max(map(len, news.KINDS)) <= Notice._meta.get_field("kind").max_length


def test_a_result_that_waits_through_an_upgrade_is_sent(table, subscribe, wait, mail_after):
    game = table()
    subscribe(game.people[1])
    game.people[0].resign()
    wait(minutes=3)
    due.post_notices(game.id)
    import_module("games.notify.migrations.0002_open_kinds").name_lost_seats(apps, None)
    assert [letter.subject for letter in mail_after()] == ["You won your game against Red"]
