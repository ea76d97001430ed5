from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games import play
from games.models import Circle, Game, Member, Player, Status
from games.play import players, suspension
from games.social import blocks
from games.table.cards import Card
from games.web import site
from games.web.credentials import seat_purpose, token_for
from tests.accounts.steps import text
from tests.api.programs import Program, refusal
from tests.matches.playing import Series
from tests.people import Table, soup


def score(person, circle):
    members = Program.acting_for(person).get(f"circles/{circle}").json()["members"]
    return [(member["name"], member["wins"]) for member in members]


def people_of(person):
    rows = soup(person.get("/")).select("#your-people li")
    return [" ".join(row.get_text().split()) for row in rows]


def left_for(person):
    return [line.bdi.text for line in soup(person.get("/")).select(".left-message")]


def said(person, link):
    return [line.text for line in soup(person.get(link)).select("#said .words")]


def test_the_same_people_share_one_score_however_their_games_began(played, person):
    first = played()
    red, blue = first.people
    played(blue, red, public="on")
    played(red, blue, players=3, bots=["easy"])
    red.resign()  # So the bot is left, and nobody wins.
    match = Series(2, people=[red, blue])
    match.won_by(1, 2)
    assert score(red, first.circle) == [("Red", 1), ("Blue", 1)]
    match.won_by(1)
    assert played(red, blue, person("Green")).circle != first.circle
    last = played(red, blue)
    assert score(blue, first.circle) == [("Blue", 1), ("Red", 3)]
    link = red.look().element.select_one("#score a")
    assert (link["href"], link.get_text().strip()) == (last.link, "You lead Blue 3–1")
    page = soup(red.get(first.link))
    run = [mark.text for mark in page.select(".run .sr")]
    assert run == ["Red", "Blue", "None of you", "Red", "Red"]
    assert "you won the last 2" in page.select_one("#scoreboard").text
    assert len(soup(red.get(f"{first.link}games/")).select(".games li")) == 5


@pytest.mark.parametrize("fields", [{"bots": ["easy"]}, {"hotseat": "on"}])
def test_one_person_is_no_circle(table, fields):
    table(**fields)
    assert not Circle.objects.exists()


@pytest.mark.parametrize("way", ["lobby", "queue"])
def test_strangers_become_a_circle_when_their_first_rematch_begins(played, person, way):
    red, blue = person("Red"), person("Blue")
    if way == "lobby":
        url = played(red, blue, public="on").url
    else:
        for each in (red, blue):
            each.post("/play/", name=each.name)
        game = Game.objects.get()
        url = play.leave_contest(game.public_id, blue.player).url
    red.post(f"{url}chat/", text="gg")
    red.post(f"{url}rematch/")
    assert not Circle.objects.exists()
    blue.post(f"{url}rematch/")
    circle = Circle.objects.get()
    assert score(red, circle) == [("Red", 1), ("Blue", 0)]
    assert said(blue, circle.get_absolute_url()) == ["gg"]


def test_an_outsider_sees_the_names_and_nothing_else(played, person):
    game, other = played(), played(person("Eve"), person("Joe"))
    game.people[0].post(f"{game.link}chat/", text="between us")
    for outsider in (person(), other.people[0]):
        page = outsider.get(game.link)
        assert "Red and Blue" in text(page)
        assert "between us" not in page.text
        assert not soup(page).select(".total, .run, .games, #chat")
        assert outsider.get(f"{game.link}games/")["Location"] == game.link
        assert outsider.get(f"{game.link}news/")["Live-Version"] == "outsider"
        for act in ("again", "chat", "hide"):
            assert outsider.post(f"{game.link}{act}/", text="hi").status_code == 403
    eve = Program.acting_for(other.people[0])
    for answer in (eve.get(f"circles/{game.circle}"), eve.post(f"circles/{game.circle}/games")):
        assert refusal(answer) == (404, "no-such-circle")
    assert person().get(f"/with/{'x' * 16}/").status_code == 404


def test_play_again_has_the_last_terms_and_two_taps_make_one_game(played):
    old = played(rules="publisher", clock=86400)
    red, blue = old.people
    url = blue.post(f"{old.link}again/")["Location"]
    assert "Blue offers a rematch." in red.look(old.url).text
    assert soup(red.get(old.link)).select_one("#accept").parent["action"] == f"{url}join/"
    assert [each.post(f"{old.link}again/")["Location"] for each in (blue, red)] == [url, url]
    game = Table(url, []).game
    assert (game.status, game.rules, game.clock) == (Status.PLAYING, "publisher", 86400)
    Player.objects.update(challengers="nobody")
    assert "seat-2" in soup(red.get(old.link)).select_one(".sides li")["class"]  # As at the table.
    second = red.post(f"{old.link}again/")["Location"]
    assert blue.post(f"{old.link}again/")["Location"] == second != url
    assert {
        a["href"]
        for a in soup(red.get(old.link)).select("#playing li > a[href^='/games/']:first-child")
    } == {url, second}


def test_an_old_end_card_plays_again_from_the_latest_game(played, person):
    old = played()
    red, blue = old.people
    for each in (red, blue):
        blue.game_url = each.post(f"{old.url}rematch/")["Location"]
    blue.resign()
    assert red.look(old.url).element.select_one("#rematch").parent["action"] == f"{old.link}again/"
    by_mail = person()
    by_mail.client.cookies["passes"] = f"{old.id}:{token_for(red.player, seat_purpose(old.id))}"
    assert by_mail.look(old.url).element.select_one("a#rematch")["href"] == blue.game_url


def test_a_program_lists_its_circles_and_plays_again_on_other_terms(played, person, wait):
    old = played(rules="publisher", clock=86400)
    red, _blue = old.people
    wait(minutes=1)
    newer, program = played(red, person("Green")), Program.acting_for(red)
    wait(minutes=1)
    listed = program.get("circles").json()
    assert [each["id"] for each in listed["circles"]] == [str(newer.circle), str(old.circle)]
    assert listed["next_page"] is None
    path = f"circles/{old.circle}"
    assert refusal(program.post(f"{path}/games", first_to=16)) == (422, "bad-field")
    game = Game.objects.find(program.post(f"{path}/games", first_to=3, clock=None).json()["id"])
    assert (game.first_to, game.clock, game.rules) == (3, None, "publisher")
    assert [seat.taken for seat in game.seats] == [True, False]
    shown = program.get(path).json()
    assert (shown["games"], shown["url"][-len(old.link) :]) == ([game.public_id], old.link)
    assert [member["you"] for member in shown["members"]] == [True, False]
    assert program.get("circles").json()["circles"][0] == shown


def test_a_tournament_game_counts_but_sets_neither_the_terms_nor_the_chat(played):
    old = played()
    red, blue = old.people
    setup = play.Setup(clock=86400, in_tournament=True, chat_closed=True)
    play.resign(play.start_between([red.player, blue.player], setup).public_id, red.player)
    assert score(red, old.circle) == [("Red", 1), ("Blue", 1)]
    red.post(f"{old.link}chat/", text="Well done")
    assert left_for(blue) == ["Well done"]
    assert Table(red.post(f"{old.link}again/")["Location"], []).game.clock is None


def test_one_conversation_runs_through_their_games_and_reaches_nobody_else(played, table, person):
    old = played()
    red, blue = old.people
    red.post(f"{old.url}chat/", text="first")
    three, new = table(players=3, people=[red, blue, person("Green")]), table(people=[blue, red])
    red.post(f"{three.url}chat/", text="to all")
    blue.post(f"{old.link}chat/", text="<b>second</b>")
    assert new.game.chat_count == 1
    assert said(red, old.link) == ["first", "<b>second</b>"]
    for url, heard in [(new.url, ["first", "<b>second</b>"]), (three.url, ["to all"])]:
        assert [line.text for line in soup(red.get(f"{url}chat/lines/")).select(".words")] == heard


def test_each_reads_a_phrase_in_their_own_language(played, person):
    game = played(person("Red"), person("Blue", headers={"Accept-Language": "pl"}))
    red, blue = game.people
    red.post(f"{game.link}chat/", phrase="good-luck")
    assert left_for(blue) == ["Powodzenia!"]
    blue.post(f"{game.url}chat/", phrase="thanks")
    assert said(red, game.link) == ["Good luck!", "Thanks!"]
    assert said(blue, game.link) == ["Powodzenia!", "Dzięki!"]
    assert red.post(f"{game.link}chat/", phrase="nonsense").status_code == 422
    refused = red.post(f"{game.link}chat/", text="x" * 501)
    assert soup(refused).select_one("[name=text]")["value"] == "x" * 501


@pytest.mark.parametrize("read_at", ["{link}", "{url}chat/", "{url}chat/lines/?read=on"])
def test_a_message_waits_on_the_first_page_until_it_is_read(played, read_at):
    game = played()
    red, blue = game.people
    blue.post(f"{game.url}chat/", text="Friday?")
    red.get(f"{game.url}chat/lines/")  # An open table fetches it, though nobody may be there.
    assert (left_for(red), left_for(blue)) == (["Friday?"], [])
    red.get(read_at.format(link=game.link, url=game.url))
    assert left_for(red) == []
    assert soup(red.get(f"{game.url}chat/lines/")).select("li[data-read]")
    blocks.ignore(red.player, blue.player)
    blue.post(f"{game.url}chat/", text="Saturday?")
    assert left_for(red) == []


def test_a_site_with_no_chat_shows_and_takes_no_message(played):
    game = played()
    red, blue = game.people
    blue.post(f"{game.link}chat/", text="Friday?")
    site.store(site.Site(chat_off=True))
    assert all("Friday?" not in red.get(path).text for path in ("/", "/with/", game.link))
    assert red.post(f"{game.link}chat/", phrase="thanks").status_code == 409


def test_circles_follow_a_guest_into_an_account_and_are_joined(played, person, member):
    ada, blue, guest, second = member("Ada"), person("Blue"), person("Red"), person("Red")
    games = [played(guest, blue), played(blue, second), played(guest, blue, ada)]
    alone = played(guest, ada)
    for game, words in zip(games, ("one", "two", "three"), strict=True):
        blue.post(f"{game.link}chat/", text=words)
    players.merge(guest.player, ada.player)
    players.merge(second.player, ada.player)
    for game in games:
        assert score(ada, game.circle) == [("Ada", 2), ("Blue", 1)]
        assert said(ada, game.link) == ["one", "two", "three"]
    assert len(people_of(ada)) == len(people_of(blue)) == 1
    assert ada.get(alone.link).status_code == 404
    assert ada.post(f"{games[0].link}again/").status_code == 302


@pytest.mark.parametrize("cause", ["block", "suspension", "deletion"])
def test_a_closed_circle_keeps_its_score_and_takes_nothing_new(played, member, cause):
    game = played(member("Red"), member("Blue"))
    red, blue = game.people
    other = blue.player
    closes = {"suspension": suspension.impose, "deletion": players.erase}
    closes.get(cause, lambda player: blocks.block(player, red.player))(other)
    assert people_of(red) == Program.acting_for(red).get("circles").json()["circles"] == []
    assert [wins for _name, wins in score(red, game.circle)] == [1, 0]
    assert not soup(red.get(game.link)).select("#play-again, .say")
    assert not red.look().element.select("#rematch")
    assert ("Blue" in red.get(game.link).text) == (cause != "deletion")
    for path in (f"{game.link}again/", f"{game.link}chat/", f"{game.url}chat/"):
        assert red.post(path, text="hi").status_code == 403
    if cause != "deletion":
        suspension.lift(other)
        blocks.unblock(other, red.player)
        assert people_of(red)


def test_hiding_is_for_one_member_and_can_be_undone(played):
    game = played()
    red, blue = game.people
    red.post(f"{game.link}hide/", hidden="on")
    assert (people_of(red), len(people_of(blue))) == ([], 1)
    assert soup(red.get("/with/")).select(f'a[href="{game.link}"]')
    assert b'"hidden": true' in b"".join(red.get("/me/data.json"))
    red.post(f"{game.link}hide/", hidden="off")
    assert "Blue You lead 1–0" in people_of(red)[0]


def test_the_queries_do_not_grow_with_games_or_circles(played, person):
    first = played()
    red, blue = first.people
    program = Program.acting_for(red)

    def count():
        blue.post(f"{first.link}chat/", text="Hello")
        with CaptureQueriesContext(connection) as queries:
            for path in ("/", "/with/", first.link, f"{first.link}games/", first.url):
                red.get(path)
            program.get("circles")
        return len(queries)

    count()
    few = count()
    for number in range(7):
        played(red, blue).people[0].post(f"{first.link}chat/", text="Again")
        played(red, person(f"Friend {number}"))
    assert count() == few


def test_the_migration_gathers_what_play_would_have(played, table, person):
    def state():
        members = Member.objects.values_list("circle__lineup", "player")
        return dict(Game.objects.values_list("pk", "lineup")), set(members)

    red, blue = played().people
    played(red, blue, person("Green"))
    played(red, person("Lobby"), public="on")
    again = played(red, person("Again"), public="on")
    for each in again.people:
        each.post(f"{again.url}rematch/")
    for each in (person("Queue"), person("Other")):
        each.post("/play/", name=each.name)
    table(people=[red], bots=["easy"])
    table(people=[red], hotseat="on", names=["Mum"])
    red.create()
    offer = play.create(red.player, "Red", play.Setup(invited=[blue.player]))
    offer.messages.create(number=1, seat=offer.seat(1), text="unseen", sent_at=timezone.now())
    lineups, members = state()
    Circle.objects.all().delete()
    Game.objects.update(lineup="")
    import_module("games.migrations.0032_gather_circles").gather(apps, None)
    assert state() == (lineups | {offer.pk: ""}, members)
    assert len(members) == 7
    from_queue = Game.objects.get(from_queue=True)
    Game.objects.update(from_queue=False)
    import_module("games.migrations.0037_game_from_queue").mark_old_matches(apps, None)
    assert Game.objects.get(from_queue=True) == from_queue


def test_a_second_game_at_once_is_a_friends_invitation_on_terms_that_are_shown(table):
    red, blue = table(first_to=3).people
    link = Circle.objects.get().get_absolute_url()
    assert "Play again No time limit · First to 3" in text(red.get(link))
    red.post(f"{link}again/")
    banner = soup(blue.get(reverse("invitations"), htmx=True)).select_one(".sender")
    assert " ".join(banner.text.split()) == "Red invites you to play"


def buttons(person, link):
    found = soup(person.get(link)).select("#playing > * > :is(.button, button)")
    return [(each.text, "primary" in each.get("class", ())) for each in found]


def accept(person, link):
    form = soup(person.get(link)).select_one("#accept").parent
    return person.post(form["action"], name=form.select_one("[name=name]")["value"])


def test_an_offer_takes_the_place_of_play_again_until_all_have_accepted(played, person):
    game = played(*map(person, ("Red", "Blue", "Green")))
    red, blue, green = game.people
    assert buttons(red, game.link) == [("Play again", True)]
    offer = red.post(f"{game.link}again/").url
    assert buttons(red, game.link) == [("Go to the game", True)]
    assert "Waiting for an answer" in text(red.get(game.link))
    for each in (green, blue):
        assert buttons(each, game.link) == [("Accept", True)]
        assert accept(each, game.link).url == offer
    begun = Table(offer, game.people).game
    assert (begun.status, list(map(str, begun.seats))) == (Status.PLAYING, ["Red", "Blue", "Green"])
    assert "Play again" in dict(buttons(red, game.link))


def test_an_invitation_shows_its_own_terms_and_your_colour_after_your_turn(table):
    game = table()
    red, blue = game.people
    link = Circle.objects.get().get_absolute_url()
    offer = play.create(blue.player, "Blue", play.Setup(invited=[red.player], first_to=3))
    assert buttons(red, link) == [("Go to the game", True), ("Accept", False)]
    assert "Accept No time limit · First to 3" in text(red.get(link))
    assert Card(offer, red.player).seat == 2


def test_accepting_an_offer_that_was_withdrawn_starts_nothing(played):
    game = played()
    red, blue = game.people
    offer = red.post(f"{game.link}again/").url
    action = soup(blue.get(game.link)).select_one("#accept").parent["action"]
    red.post(f"{offer}cancel/")
    assert blue.post(action, name="Blue").status_code == 409
    assert not Game.objects.filter(finished_at=None).exists()


def test_a_game_in_play_has_the_main_button_whoever_is_to_move(table):
    people = table().people
    link = Circle.objects.get().get_absolute_url()
    for each in people:
        assert buttons(each, link) == [("Go to the game", True), ("Play again", False)]


@pytest.mark.parametrize("page", ["circle", "first"])
def test_a_stale_page_offers_the_terms_of_the_game_that_it_knew(played, page):
    game = played()
    red, blue = game.people
    like = soup(red.get(game.link if page == "circle" else "/")).select_one("[name=like]")["value"]
    played(red, blue, clock=3600, rules="publisher")
    offer = Table(red.post(f"{game.link}again/", like=like).url, game.people).game
    assert (offer.status, offer.clock, offer.rules) == (Status.WAITING, None, "basic")


@pytest.mark.parametrize("is_rematch", [True, False])
def test_both_are_told_of_a_no_and_have_a_way_on(table, is_rematch):
    game = table()
    red, blue = game.people
    link = Circle.objects.get().get_absolute_url()
    if is_rematch:
        blue.resign()
    offer = red.post(f"{link}again/").url
    assert "We show you how" not in text(blue.get(offer))
    joining = soup(blue.get(offer)).select_one("#joining")
    assert (joining.text.strip(), joining.select("label")) == ("Accept", [])
    decline = soup(blue.get(link)).select_one("#playing .link")
    assert blue.post(decline["formaction"], next=decline["value"]).url == link
    assert "Blue declined the invitation." in text(red.get(link))
    for each, who in ((red, "Blue"), (blue, "You")):
        shown = each.look(offer)
        assert f"{who} declined the invitation." in shown.text
        assert "Is one of these you?" not in shown.text + text(each.get(f"{offer}claim/"))
        assert shown.element.select_one(".next a")["href"] == (game.url if is_rematch else link)


def test_two_who_are_willing_can_play_without_the_one_who_declined(played, person):
    game = played(*map(person, ("Red", "Blue", "Green")), clock=86400, rules="publisher")
    red, blue, green = game.people
    offer = red.post(f"{game.link}again/").url
    accept(blue, game.link)
    green.post(f"{offer}cancel/")
    assert not soup(green.get(offer)).select("#play-without")
    for each, other in ((red, blue), (blue, red)):
        link = soup(each.get(offer)).select_one("#play-without")
        assert link.text.strip() == "Play without Green"
        form = soup(each.get(link["href"])).select_one("main form")
        chosen = {field["value"] for field in form.select("[checked], [selected]")}
        assert chosen >= {str(game.game.seats_of(other.player)[0].pk), "86400", "publisher"}
        assert len(form.select("[name=opponents][checked]")) == 1
    assert "Green declined" in text(red.get("/"))
    red.create()
    assert "Green declined" not in text(red.get("/"))


def test_with_chat_off_a_player_can_still_be_blocked(played):
    game = played()
    red, blue = game.people
    site.store(site.Site(chat_off=True))
    form = soup(red.get(game.link)).select_one("#blocking form")
    red.post(form["action"], seat=form.button["value"])
    assert [block.blocked for block in red.player.blocks.all()] == [blue.player]
