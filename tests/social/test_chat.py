from functools import partial

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from games.play import players
from games.social import chat
from games.social.models.chat import Message, Report
from games.social.models.ratings import Rating
from tests.matches.playing import Series
from tests.people import soup
from tests.races import at_once


def say(person, text, htmx=False):
    return person.post(f"{person.game_url}chat/", htmx, text=text)


def heard(person, since=0):
    fragment = person.get(f"{person.game_url}chat/lines/?since={since}").text
    lines = BeautifulSoup(fragment, "html.parser").select("li")
    return [" ".join(line.get_text().split()) for line in lines]


def test_players_talk_during_and_after_a_game_and_markup_stays_text(table):
    red, blue = table().people
    assert say(red, " good\r\nluck <b>{{ x }} ").status_code == 302
    blue.resign()
    assert say(blue, "gg 👩‍👩‍👧", htmx=True).status_code == 204
    assert heard(blue) == ["Red: good luck <b>{{ x }}", "Blue: gg 👩‍👩‍👧"]
    assert heard(red, since=Message.objects.earliest("pk").pk) == ["Blue: gg 👩‍👩‍👧"]
    assert "good luck <b>{{ x }}" in soup(blue.get(f"{blue.game_url}chat/")).get_text()


def test_a_message_is_a_new_version_and_leaves_the_turn_and_its_clock_alone(table):
    game = table(clock=60)
    before = game.game
    say(game.people[1], "hurry")
    after = game.game
    assert after.version == before.version + 1
    for field in ("turn", "rolls", "deadline", "notice_due_at"):
        assert getattr(after, field) == getattr(before, field)


def test_a_watcher_can_neither_read_nor_write(table, person):
    game, newcomer = table(public="on"), person()
    say(game.people[0], "between us")
    for watcher in (newcomer, table().people[0]):
        for path in ("chat/", "chat/lines/", "chat/1/report/"):
            assert watcher.get(game.url + path).status_code == 403
        for path in ("chat/", "chat/1/report/", "mute/", "block/"):
            assert watcher.post(game.url + path, text="hi", seat=1).status_code == 403
        assert not soup(watcher.get(game.url)).select("#chat")
        for path in (game.url, f"{game.url}record.txt", f"/api/v1/games/{game.id}", "/lobby/"):
            assert "between us" not in watcher.get(path).text


@pytest.mark.parametrize("fields", [{"bots": ["easy"]}, {"hotseat": "on"}])
def test_a_game_with_one_person_has_no_chat(table, fields):
    (red,) = table(**fields).people
    assert not soup(red.get(red.game_url)).select("#chat")
    assert say(red, "hello?").status_code == 409


def test_the_table_page_reads_nothing_for_the_chat(table):
    red, blue = table().people
    say(blue, "hello")
    with CaptureQueriesContext(connection) as queries:
        assert soup(red.get(red.game_url)).select("#chat")
    assert not [q for q in queries if any(t in q["sql"] for t in ("_message", "_mute", "_block"))]


@pytest.mark.parametrize("text", ["", " \n ", "x" * 501, "a\0b", "\u202e"])
def test_a_bad_message_is_refused_and_stays_in_the_field(table, text):
    red, _ = table().people
    assert say(red, text, htmx=True).status_code == 422
    response = say(red, text)
    assert response.status_code == 422
    assert soup(response).select_one("[name=text]")["value"] == text
    assert not Message.objects.exists()


def test_the_limits_are_500_characters_and_20_messages_a_minute(table):
    red, blue = table().people
    assert [say(red, "😀" * 500).status_code for _ in range(21)] == [302] * 20 + [429]
    assert say(blue, "stop").status_code == 302


def test_a_long_chat_has_pages(table, settings):
    settings.RATE_LIMITS = False
    game = table()
    red = game.people[0]
    for number in range(51):
        chat.say(game.game, red.player, f"line {number}")
    assert heard(red) == [f"Red: line {number}" for number in range(1, 51)]
    assert "line 0" in red.get(f"{game.url}chat/?page=2").text


@pytest.mark.django_db(transaction=True)
def test_messages_sent_at_once_are_all_kept(table):
    game = table()
    at_once(*(partial(chat.say, game.game, person.player, "hi") for person in game.people * 2))
    assert sorted(Message.objects.values_list("number", flat=True)) == [1, 2, 3, 4]


@pytest.mark.parametrize("act", ["mute", "block"])
def test_muting_or_blocking_hides_one_player_from_one_player_until_undone(table, act):
    game = table(players=3)
    red, blue, green = game.people
    say(blue, "noise")
    say(green, "hello")
    for _ in range(2):
        assert red.post(f"{game.url}{act}/", seat=2).status_code == 302
    assert heard(red) == ["Green: hello"]
    assert "noise" not in red.get(f"{game.url}chat/").text
    assert heard(green) == heard(blue) == ["Blue: noise", "Green: hello"]
    red.post(f"{game.url}un{act}/", seat=2)
    assert heard(red) == heard(green)


def test_a_report_reaches_the_desk_once_and_outlasts_the_message(table, admin_client):
    game = table()
    red, blue = game.people
    say(red, "what led to it")
    say(blue, "<i>rude</i>")
    for _ in range(2):
        assert red.post(f"{game.url}chat/2/report/", reason="unkind", block="on").status_code == 302
    report = Report.objects.get()
    assert (report.author, report.reporter) == (blue.player, red.player)
    assert red.player.blocks.get().blocked == blue.player
    admin_client.post("/desk/reports/", {"act": "remove", "report": report.pk, "why": "Rude"})
    assert heard(blue) == ["Red: what led to it"]
    assert Report.objects.get().handled
    shown = soup(admin_client.get("/desk/reports/?closed=1")).get_text()
    for words in ("<i>rude</i>", "Blue", "unkind", "Red: what led to it"):
        assert words in shown


def test_a_bad_report_is_refused(table):
    game = table()
    red, blue = game.people
    say(red, "mine")
    assert red.post(f"{game.url}chat/1/report/").status_code == 422
    assert blue.post(f"{game.url}chat/1/report/", reason="x" * 501).status_code == 422
    assert blue.post(f"{game.url}chat/2/report/").status_code == 404
    assert not Report.objects.exists()


def test_messages_follow_a_guest_into_an_account_and_go_when_it_is_deleted(table, member):
    game, account = table(), member("blue")
    red, blue = game.people
    say(blue, "rude")
    red.post(f"{game.url}chat/1/report/")
    players.merge(blue.player, account.player)
    assert Report.objects.get().author == account.player
    assert Message.objects.get().seat.player == account.player
    players.erase(account.player)
    assert heard(red) == []
    report = Report.objects.get()
    assert (report.text, report.author, report.author_name) == ("rude", None, "")


def test_pasted_direction_marks_are_dropped_and_piled_accents_are_cut(table):
    red, blue = table().people
    assert say(red, "\u202a+48 123\u202c \u2067שלום\u2069").status_code == 302
    say(red, "Z" + "\u0301" * 60)
    assert heard(blue) == ["Red: +48 123 שלום", "Red: Z\u0301\u0301"]
    for path in ("chat/", "chat/1/report/", "chat/2/report/"):
        assert "\u0301" * 3 not in blue.get(blue.game_url + path).text


@pytest.mark.parametrize("act", ["mute", "block"])
def test_a_hidden_player_can_still_be_reported_for_any_message(table, act):
    game = table()
    red, blue = game.people
    say(blue, "rude")
    red.post(f"{game.url}{act}/", seat=2)
    say(blue, "sorry")
    for path in (f"{game.url}chat/", "/me/blocks/"):
        (link,) = soup(red.get(path)).select('main a[href$="/report/"]')
    (earlier,) = soup(red.get(link["href"])).select('main a[href$="/report/"]')
    assert red.post(earlier["href"]).status_code == 302
    assert Report.objects.get().text == "rude"


def test_an_account_chats_and_is_reported_under_its_username(table, member, person, admin_client):
    mallow = member("mallow")
    mallow.name = "Pablo"
    game = table(people=[mallow, person("Sam")])
    sam = game.people[1]
    Rating.objects.create(player=mallow.player, mu=1612)
    say(mallow, "hi")
    say(sam, "hello")
    names = soup(sam.get(f"{game.url}chat/")).select(".transcript .player")
    assert [name.get_text() for name in names] == ["mallow 1612", "Sam"]
    assert names[0].a["href"] == "/players/mallow/"
    sam.post(f"{game.url}chat/1/report/")
    assert soup(admin_client.get("/desk/reports/")).select_one(".report h2").text == "mallow"


def test_the_chat_carries_on_through_a_rematch(table):
    old = table()
    red, blue = old.people
    blue.resign()
    say(red, "gg")
    red.game_url = red.post(f"{old.url}rematch/").headers["Location"]
    before = red.look()
    assert before["chat"] != "0"
    say(blue, "one moment")
    after = red.look()
    assert (int(after["version"]), int(after["chat"])) == (int(before["version"]) + 1, 2)
    say(red, "sure")
    assert heard(red) == heard(blue) == ["Red: gg", "Blue: one moment", "Red: sure"]
    blue.post(f"{old.url}rematch/")
    say(blue, "from the old tab")
    blue.game_url = red.game_url
    say(blue, "from the new")
    assert heard(red)[-3:] == ["Red: sure", "Blue: from the old tab", "Blue: from the new"]
    links = soup(red.get(f"{red.game_url}chat/")).select('.transcript a[href$="/report/"]')
    for link in links:
        red.post(link["href"])
    assert len(links) == Report.objects.filter(author=blue.player).count() == 3


def test_a_message_does_not_change_which_game_has_waited_longest(table, wait):
    first = table()
    red, blue = first.people
    wait(minutes=1)
    table(people=[red, blue])
    wait(minutes=1)
    chat.say(first.game, blue.player, "your move")
    assert red.get("/games/next/").headers["Location"] == first.url


def test_removing_a_message_tells_every_table_that_shows_it(db, django_capture_on_commit_callbacks):
    series, elsewhere = Series(2), Series(2)
    red, blue = series.people
    for text in ("rude", "kind"):
        say(red, text)
    series.won_by(1, 1)
    rematch = red.post(f"{series.table.url}rematch/")["Location"]
    before = dict(Game.objects.values_list("public_id", "chat_count"))
    with django_capture_on_commit_callbacks(execute=True):
        assert chat.remove(Message.objects.filter(text="rude")) == 1
    told = {game.url for game in Game.objects.all() if game.chat_count > before[game.public_id]}
    assert told == {series.first.url, series.table.url, rematch}
    assert elsewhere.game.chat_count == 0
    kept = Message.objects.get().pk
    answer = blue.get(f"{series.table.url}chat/lines/?since={kept}")
    assert (answer.text, answer["Chat-Lines"]) == ("", str(kept))


def test_a_deleted_accounts_messages_leave_a_finished_table(
    table, member, django_capture_on_commit_callbacks
):
    game = table(people=[member("Red"), member("Blue")])
    red, blue = game.people
    say(red, "rude")
    red.resign()
    with django_capture_on_commit_callbacks(execute=True):
        players.erase(red.player)
    assert (game.game.chat_count, heard(blue)) == (2, [])
