"""The first page, and the form for a new game."""

import pytest
from django.db import connection

from games.models import Game
from games.play import history
from games.social import blocks
from games.study.models import Career
from tests.people import Shown, soup


def press(person, path, label, **typed):
    """Send a page's form by one of its buttons, as a browser with no script does."""
    button = next(b for b in soup(person.get(path)).select("main button") if label in b.text)
    form = button.find_parent("form")
    fields = {i["name"]: i.get("value", "") for i in form.select("[type=hidden], #name")}
    fields |= {i["name"]: i.get("value", "on") for i in form.select("[checked]")}
    pressed = {button["name"]: button["value"]} if button.get("name") else {}
    return person.post(form["action"], **fields | pressed | typed)


def seats():
    return [seat.bot or seat.name for seat in Game.objects.latest("pk").seats]


def test_exactly_one_move_on_the_first_page_wins_and_nothing_is_stored(person):
    visitor = person()
    moves = visitor.look("/").moves
    winners = [Shown(visitor.client.get("/", {"move": move}))["winners"] for move in moves]
    assert sorted(winners) == ["", "", "", "1"]
    assert visitor.get("/?move=nonsense").status_code == 422
    assert not Game.objects.exists()


def test_a_returning_players_games_come_first(person):
    red = person()
    url = red.create()
    assert soup(red.get("/")).select_one("main a, main form")["href"] == url


def test_games_that_wait_for_you_lead_the_page_and_the_rest_follow_the_streak(person, table):
    red = person()
    theirs, first, second = (table(people=[red, person(name)]) for name in "ABC")
    theirs.step()
    page = soup(red.get("/"))
    assert page.select_one("main h2").get_text() == "Your turn 2"
    (main_button,) = page.select("main .primary")
    assert (main_button.get_text(strip=True), main_button["href"]) == ("Play both", first.url)
    order = [each.get("href", "streak") for each in page.select(".games a, .daily-card")]
    assert order == [first.url, second.url, "streak", theirs.url]


def test_the_lists_version_changes_with_your_own_games_and_with_the_minute(table, wait):
    game, strangers = table(), table()
    red = game.people[0]

    def changed_by(act):
        version = soup(red.get("/")).select_one("#lists")["data-version"]
        act()
        return red.get(f"/games/changes/?version={version}").status_code == 200

    assert not changed_by(strangers.step)
    assert changed_by(game.step)
    assert changed_by(game.people[1].resign)
    assert changed_by(lambda: wait(seconds=600))
    assert changed_by(lambda: game.people[1].post(f"{game.url}chat/", text="Again?"))


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's steps.")
def test_the_lists_version_costs_the_same_however_long_the_history(table, wait):
    red, blue = table().people

    def steps_after_playing(games):
        for _ in range(games):
            table(people=[red, blue]).people[1].resign()
        wait(seconds=600)
        table()
        player, steps = red.player, []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        try:
            history.version(player)
        finally:
            connection.connection.set_progress_handler(None, 1)
        return len(steps)

    usual, tenfold = steps_after_playing(1), steps_after_playing(19)
    assert 0 < tenfold <= usual * 1.05


def test_play_now_comes_forward_only_while_somebody_you_could_meet_waits(person, table, wait):
    def is_offered(visitor):
        return bool(soup(visitor.get("/")).select("#play-now"))

    seeker, blocker = table().people
    blocks.block(blocker.player, seeker.player)
    assert not is_offered(person())
    seeker.post("/play/")
    assert [is_offered(each) for each in (person(), seeker, blocker)] == [True, False, False]
    wait(seconds=16)
    assert not is_offered(person())


def test_the_computers_button_names_the_level_that_it_gives(person):
    red = person("Marta")
    assert "Easy" in soup(red.get("/")).select_one("#computer").text
    press(red, "/", "The computer")
    assert seats() == ["Guest", "easy"]
    Career.objects.create(player=red.player, totals={"easy.won": 3})
    press(red, "/", "Medium computer")
    assert seats() == ["Guest", "medium"]


@pytest.mark.parametrize(
    ("against", "seated", "terms"),
    [
        ("friends", ["Marta", "easy"], (False, True, 60)),
        ("computer", ["Marta", "medium", "medium"], (False, False, 60)),
        ("device", ["Marta", "Ola", "Player 3"], (True, False, None)),
    ],
)
def test_only_the_fields_that_the_form_shows_count(person, against, seated, terms):
    every_field = {"level": "medium", "bots": ["", "easy", "easy"], "names": ["Ola"], "clock": 60}
    person("Marta").create(players=3, against=against, public="on", **every_field)
    game = Game.objects.get()
    assert (seats(), (game.hotseat, game.public, game.clock)) == (seated, terms)


@pytest.mark.parametrize(
    ("query", "chosen", "unfolded"),
    [
        ("", ["friends", "easy"], False),
        ("hotseat=on", ["device", "easy"], False),
        ("bots=medium", ["computer", "medium"], False),
        ("public=on", ["friends", "easy"], True),
        ("plain=on", ["friends", "easy"], True),
        ("against=x&level=x&first_to=x&players=x", ["friends", "easy"], False),
    ],
)
def test_a_link_fills_in_the_form_and_no_choice_stays_folded_away(person, query, chosen, unfolded):
    page = soup(person().get(f"/games/new/?{query}"))
    assert [i["value"] for i in page.select(":is([name=against], [name=level])[checked]")] == chosen
    assert page.select_one("details").has_attr("open") == unfolded


@pytest.mark.parametrize(
    ("path", "label"), [("/", "The computer"), ("/games/new/", "Start the game")]
)
def test_an_account_is_not_asked_for_a_name(member, path, label):
    red = member("red")
    assert soup(red.get(path)).select("#name") == []
    press(red, path, label)
    assert seats()[0] == "red"


@pytest.mark.parametrize(
    ("players", "bots", "seated"),
    [
        ("2", ["", "", "easy"], []),
        ("2", ["medium", "easy", "easy"], ["medium"]),
        ("4", ["", "", "easy"], ["easy"]),
    ],
)
def test_the_options_seat_no_bot_beyond_the_number_of_players(person, players, bots, seated):
    press(person(), "/games/new/", "Start the game", name="Red", players=players, bots=bots)
    assert seats() == ["Red", *seated]


def test_bots_posted_as_documented_are_all_seated_and_no_more(person):
    person("Red").create(players=3, bots=["easy"])
    assert seats() == ["Red", "easy"]
