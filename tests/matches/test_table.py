"""A match as its players and watchers see it at the table, in their history and in the chat."""

import re

import pytest

from games import play
from games.models import Game, Match, Player
from games.play import players
from games.table import slots
from tests.accounts.steps import text
from tests.matches.playing import Series
from tests.people import Person, Shown, soup

pytestmark = pytest.mark.django_db


def scores(page):
    rows = sorted(soup(page).select("[data-row]:has([data-wins])"), key=lambda row: row["data-row"])
    return [int(row.select_one("[data-wins]")["data-wins"]) for row in rows]


def said(page, selector):
    return " ".join(soup(page).select_one(selector).get_text().split())


def onward(page):
    link = soup(page).select_one("#onward")
    return link and link["href"]


@pytest.mark.parametrize(
    "fields", [{}, {"public": "on"}, {"bots": ["easy"]}, {"hotseat": "on", "players": 4}]
)
def test_a_match_can_be_started_in_every_way(fields):
    Person().create(first_to=5, **fields)
    assert Match.objects.get().first_to == 5


@pytest.mark.parametrize("path", ["/games/new/", "/games/new/?hotseat=on"])
def test_the_form_offers_three_lengths(path):
    choices = soup(Person().get(path)).select("[name=first_to]")
    assert [(each["value"], each.has_attr("checked")) for each in choices] == [
        ("1", True),
        ("3", False),
        ("5", False),
    ]


@pytest.mark.parametrize("first_to", ["0", "16", "-3", "three", "2.5", "9" * 40])
def test_a_bad_length_is_refused_with_its_cause(first_to):
    page = Person().post("/games/new/", name="Red", players=2, rules="basic", first_to=first_to)
    assert (page.status_code, Game.objects.count()) == (422, 0)
    assert "from 1 to 15" in text(page)


def test_an_invitation_says_that_it_is_to_a_match():
    url = Person().create(first_to=3)
    assert "First to 3 wins the match" in text(Person("Blue").get(url))
    assert Person().get(Match.objects.get().url)["Location"] == url


def test_a_finished_game_shows_its_result_and_leads_everyone_on():
    series = Series()
    red, blue = series.people
    series.won_by(2)
    for reader, headline in ((red, "Blue wins game 1"), (blue, "You win game 1!")):
        page = reader.get(series.first.url)
        assert (said(page, "#prompt"), Shown(page)["winners"]) == (headline, "2")
        assert not soup(page).select("#rematch, #recovery-tip")
    page = Person("Watcher").get(series.first.url)
    assert (onward(page), scores(page)) == (series.table.url, [0, 1])
    assert series.table.url in soup(page).select_one("noscript meta")["content"]
    assert "The last game went to Blue" in said(red.get(series.table.url), "#match-note")


def test_the_first_link_leads_to_the_game_in_play_and_at_last_to_the_match():
    series = Series()
    series.won_by(1, 2, 1)
    assert onward(series.people[0].get(series.first.url)) == series.table.url
    series.won_by(1)
    page = series.people[0].get(series.first.url)
    assert not onward(page)
    assert soup(page).select_one(".next a")["href"] == series.url


def test_a_game_that_a_bot_won_at_once_is_not_skipped():
    series = Series()
    series.won_by(1, 2)
    Game.objects.filter(number=2).update(finished_at=series.first.game.finished_at)
    assert onward(Person().get(series.first.url)) == Game.objects.get(number=2).url


def test_the_last_game_tells_of_the_match_even_if_another_seat_won_the_game():
    series = Series(players=3)
    series.won_by(2, 2)
    red, blue, green = series.people
    assert red.post(f"{series.url}resign/")["Location"] == series.table.url
    assert "Out of the match: Red" in said(blue.get(series.table.url), "#match-note")
    series.won_by(3)
    for reader, headline, mood in (
        (blue, "You win the match!", "won"),
        (green, "Blue wins the match", "lost"),
    ):
        page = reader.get(series.table.url)
        assert said(page, "#prompt") == headline
        assert mood in Shown(page).element["class"]
        assert soup(page).select("#rematch")


def test_resigning_and_leaving_each_say_what_is_given_up():
    series = Series()
    red = series.people[0]
    assert "only this game" in text(red.get(f"{series.first.url}resign/"))
    assert "lose the whole match" in text(red.get(f"{series.url}resign/"))
    assert series.match.status == "playing"
    assert Person().get(f"{series.url}resign/")["Location"] == series.first.url
    assert Person().post(f"{series.url}resign/").status_code == 403


def test_a_stale_resignation_does_not_give_up_the_next_game():
    series = Series()
    series.won_by(1)
    assert series.people[0].post(f"{series.first.url}resign/").status_code == 409
    assert (series.match.wins, series.game.turn) == ((1, 0), 0)


def test_no_page_of_a_match_in_play_holds_a_secret_of_a_later_game():
    series = Series()
    series.won_by(1)
    series.table.step()
    hidden = [series.match.secret_of(number).hex() for number in range(2, 6)]
    paths = [series.url, f"{series.url}record.txt", f"/api/v1/matches/{series.id}", "/me/data.json"]
    for table in (series.first, series.table):
        paths += [f"{table.url}{page}" for page in ("", "dice/", "record.txt")]
        paths.append(f"/api/v1/games/{table.id}")
    for path in paths:
        page = series.people[0].get(path)
        assert page.status_code == 200
        assert not any(secret.encode() in page.getvalue() for secret in hidden), path


def test_the_chat_runs_through_the_match_and_into_its_rematch():
    series = Series(first_to=2)
    red, blue = series.people
    red.post(f"{series.first.url}chat/", text="Good luck")
    series.won_by(1)
    blue.post(f"{series.first.url}chat/", text="Ouch")  # Blue is still looking at the result.
    red.post(f"{series.table.url}chat/", text="Sorry")
    assert series.first.game.chat_count == series.game.chat_count == 3
    series.won_by(1)
    red.post(f"{series.table.url}rematch/")
    again = blue.post(f"{series.table.url}rematch/")["Location"]
    red.post(f"{again}resign/")
    for url in (series.first.url, series.table.url, Game.objects.latest("pk").url):
        lines = soup(blue.get(f"{url}chat/lines/")).select(".words")
        assert [line.text for line in lines] == ["Good luck", "Ouch", "Sorry"]


def test_a_closed_chat_stays_closed(member):
    ann, bob = member("ann"), member("bob")
    setup = play.Setup(first_to=3, chat_closed=True, in_tournament=True)
    play.resign(play.start_between([ann.player, bob.player], setup).public_id, ann.player)
    url = Game.objects.get(number=2).url
    assert not soup(bob.get(url)).select("#chat")
    assert bob.post(f"{url}chat/", text="Hello").status_code == 409


def test_history_has_one_entry_for_a_match():
    series = Series(players=3)
    red, blue, green = series.people

    def entries(person, query=""):
        links = soup(person.get(f"/games/{query}")).select(".games a")
        return [(link["href"], link.select_one(".tag").text) for link in links]

    series.won_by(2, 2)
    assert [url for url, _ in entries(red)] == [series.table.url]
    assert "Match 2–0–0" in text(blue.get("/games/"))
    red.post(f"{series.url}resign/")
    series.won_by(3)
    assert entries(blue) == entries(blue, "?result=won") == [(series.url, "Won")]
    assert entries(green) == entries(green, "?result=lost") == [(series.url, "Lost")]
    assert entries(blue, "?result=lost") == entries(green, "?result=won") == []
    listed = [link["href"] for link in soup(red.get(series.url)).select(".games a")]
    assert listed == [f"{game.url}review/" for game in Game.objects.order_by("number")]


def test_the_page_of_a_match_opens_in_every_state(member, solved):
    series = Series(people=[member("ann"), member("bob")])
    assert soup(Person().get(series.url)).select_one("#to-the-table")["href"] == series.first.url
    series.table.play_out()
    players.erase(Player.objects.get(name="ann"))
    page = Person().get(series.url)
    assert said(page, "h1") == "bob wins the match"
    assert "ann" not in said(page, "#match").split()

    creator = Person()
    creator.post(f"{creator.create(first_to=3)}cancel/")
    assert "cancelled the game" in said(creator.get(Match.objects.latest("pk").url), "h1")
    assert creator.get(f"/matches/{'A' * 16}/").status_code == 404


def test_a_player_who_comes_late_to_a_fast_game_is_not_kept_at_the_last_result(wait):
    series = Series(clock=30)
    series.won_by(1)

    def seconds(person):
        return soup(person.get(series.first.url)).select_one("#onward")["data-seconds"]

    assert seconds(series.people[0]) == "8"
    wait(seconds=20)
    assert (seconds(series.people[0]), seconds(Person("Watcher"))) == ("2", "8")


def test_a_name_stays_text_wherever_a_match_shows_it(solved):
    name = "<i>Red</i> & שלום"
    series = Series(first_to=2, people=[Person(name), Person("Blue")])
    series.all_move()
    series.won_by(1)
    pages = [Person().get(url) for url in (series.first.url, series.table.url)]
    series.won_by(1)
    pages += [Person().get(url) for url in (series.table.url, series.url)]
    for page in pages:
        assert not soup(page).select("main i")
        assert name in [each.text for each in soup(page).select("h1 bdi, h2 bdi, #match-note bdi")]
    assert soup(pages[-1]).select_one(".scorecards bdi").text == name


def test_what_another_feature_puts_in_a_slot_is_drawn_and_plain_text_is_escaped(table, monkeypatch):
    for place in slots.Place:
        monkeypatch.setitem(slots.FILLERS, place, [lambda _request, _scene, p=place: f"<{p.name}>"])

    def filled(person):
        return set(re.findall(r"&lt;([A-Z]+)&gt;", person.get(game.url).content.decode()))

    game = table()
    for person in game.people:
        assert filled(person) >= {"HEAD", "NOTE", "TRAY"}
        assert not filled(person) & {"END", "NEXT"}
    game.mover.resign()
    assert filled(game.people[0]) >= {"HEAD", "NOTE", "END", "NEXT"}


def test_the_match_page_tells_of_a_resignation_a_time_out_and_leaving():
    resigned, late, left = Series(first_to=2), Series(clock=30), Series()
    resigned.won_by(1)
    page = Person().get(resigned.url)
    assert not soup(page).select("#ending")
    assert f"{resigned.game.seat(2)} resigned." in said(page, ".games")
    resigned.won_by(1)
    assert said(Person().get(resigned.url), "#ending") == f"{resigned.game.seat(2)} resigned."

    seat = late.game.seat(late.run_out_of_time())
    assert said(Person().get(late.url), "#ending") == f"{seat} ran out of time."

    play.leave_contest(left.game.public_id, left.player(1))
    assert said(Person().get(left.url), "#ending") == f"{left.game.seat(1)} left the match."


def test_a_game_shows_the_score_only_until_a_later_one_changes_it(db):
    series = Series(2)
    red = series.people[0]
    series.won_by(1)
    assert len(soup(red.get(series.first.url)).select("[data-wins]:not([hidden])")) == 2
    series.won_by(1)
    assert not soup(red.get(series.first.url)).select("[data-wins]:not([hidden])")
    assert len(soup(red.get(series.table.url)).select("[data-wins]:not([hidden])")) == 2
