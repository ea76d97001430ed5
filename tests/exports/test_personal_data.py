import json

from django.apps import apps
from django.contrib.auth.models import User

from games.accounts.models import Mailbox
from games.models import Player, Seat
from games.models.blocks import Block
from games.registry.personal_data import SECTIONS
from games.social.models.chat import Message
from games.web.models.tokens import ApiToken
from tests.record.examples import TYPED

NOT_A_SECTION = {
    "account.EmailAddress.user": "always empty: addresses are in Mailbox",
    "games.Game.creator": "it is in the list of games",
    "games.Game.waiting_for": "it follows from the record",
    "study.UncountedSeat.player": "it repeats the player of the seat",
    "puzzles.UnreadSeat.player": "it repeats the player of the seat",
    "games.Player.user": "the account has a section",
    "accounts.FoldedUsername.user": "it follows from the username",
    "games.Block.blocked": "it is the blocker's private choice",
    "social.Mute.muted": "it is the muter's private choice",
    "social.Report.author": "it would give the reporter away",
    "club.StaffAct.by": "it is the site's log of staff work",
    "admin.LogEntry.user": "it is the operator's log of staff work",
}


def download(visitor):
    response = visitor.get("/me/data.json")
    assert response["Content-Disposition"].startswith("attachment")
    return response.getvalue().decode()


def test_all_that_points_at_a_player_is_exported_or_left_out_for_a_reason():
    links = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field.related_model in (Player, Seat, User)
    }
    exported = {f"{s.model._meta.label}.{s.path.split('__')[0]}" for s in SECTIONS.values()}
    assert links - exported == NOT_A_SECTION.keys()


def test_it_holds_your_data_and_nobody_elses(person, table):
    game = table(people=[person('Zoë "Z"'), person("Blue")])
    game.step(2)
    zoe, blue = game.people
    for number, (who, text) in enumerate([(zoe, "mine"), (blue, "theirs")], 1):
        Message.objects.create(
            game=game.game, number=number, seat=game.game.seat(number), text=text
        )
        Mailbox.objects.create(player=who.player, address=f"{text}@example.org")
    Block.objects.create(blocker=blue.player, blocked=zoe.player)
    zoe.post("/games/import/", record=TYPED)
    blue.create()

    data = json.loads(download(zoe))
    assert data["player"][0]["name"] == 'Zoë "Z"'
    assert data["mail"][0]["address"] == "mine@example.org"
    assert [(line["game"], line["text"]) for line in data["chat"]] == [(game.id, "mine")]
    records = [zoe.get(f"{game.url}record.txt").text, TYPED]
    assert [each["record"] for each in data["games"]] == records
    assert len(data["games"][0]["played_at"]) == 2
    assert data["blocked"] == []
    assert "theirs" not in download(zoe)
    assert json.loads(download(blue))["blocked"][0]["name"] == 'Zoë "Z"'


def test_an_account_gets_its_details_but_no_credential(person):
    user = User.objects.create_user("ann", password="a long password")
    ann = person()
    ann.client.force_login(user)
    ann.create()
    ApiToken.objects.issue(ann.player, "my bot")
    mailbox = Mailbox.objects.create(player=ann.player, address="ann@example.org")

    text = download(ann)
    data = json.loads(text)
    assert data["account"][0]["username"] == "ann"
    assert data["mail"][0]["address"] == "ann@example.org"
    assert data["api_tokens"][0]["name"] == "my bot"
    keys = (user.password, ann.player.key, ApiToken.objects.get().digest, mailbox.confirm_key)
    assert not [key for key in (*keys, mailbox.unsubscribe_key) if key in text]


def test_the_site_holds_nothing_about_a_newcomer(person, table):
    table()
    assert json.loads(download(person())) == {name: [] for name in (*SECTIONS, "games")}
