from unittest import mock

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from games.models import Game, Move
from games.models.seat import Bot
from games.play import opponents
from games.play.history import PAGE_SIZE, Filters, current, finished
from games.table.cards import cards_for
from tests.people import Shown, soup


def listed(person, path="/games/"):
    return [link["href"] for link in soup(person.get(path)).select(".games a")]


@pytest.fixture
def red(person):
    return person("Red")


@pytest.fixture
def against(table, person, red):
    return lambda name, **fields: table(people=[red, person(name)], **fields)


def test_games_waiting_for_you_come_first_and_finished_ones_last(red, against):
    yours, theirs, over = against("A"), against("B"), against("C")
    theirs.step()
    over.people[1].resign()
    against_strangers = against("D")
    against_strangers.people[0].resign()
    assert (
        listed(red) == listed(red, "/") == [yours.url, theirs.url, against_strangers.url, over.url]
    )
    tags = [tag.text for tag in soup(red.get("/games/")).select(".tag")]
    assert tags == ["Your turn", "B to move", "Lost", "Won"]


def row(person):
    """The lines of the first game in the person's list, with its tag first."""
    game = soup(person.get("/games/")).select_one(".games a")
    lines = [game.select_one(".tag").extract(), *game.select("small")]
    return [" ".join(line.get_text().split()) for line in lines]


def test_a_row_says_what_happened_last_and_when_and_the_time_left(red, against, wait):
    game = against("<Ann>", clock=3 * 86400, plain="on")
    assert row(red) == ["Your turn", "No moves yet", "Just now 3 days left"]
    game.step(2)
    Move.objects.filter(turn=1).update(notation="SWAP house M L S")
    wait(hours=2)
    game.people[1].post(f"{game.url}chat/", text="Your go")
    assert row(red)[1:] == ["<Ann> changed the House", "2 hours ago 2 days 22 h left"]
    Move.objects.filter(turn=1).update(notation="TIP own L> M> S>")
    wait(hours=69, minutes=30)
    assert row(game.people[1]) == ["Red to move", "You played Tip", "2 days ago 30 minutes left"]
    assert [len(soup(each.get("/")).select(".urgent")) for each in game.people] == [1, 0]


def test_a_row_says_that_you_are_out_and_then_how_it_ended(table):
    game = table(players=3, plain="on")
    red, blue, green = game.people
    blue.resign()
    assert row(blue)[:2] == ["You are out", "You gave up"]
    green.resign()
    assert row(red)[:2] == ["Won", "Green gave up"]
    game = table()
    game.play_out()
    winner = game.seated(game.game.winning_seats[0])
    (loser,) = set(game.people) - {winner}
    assert row(winner)[:2] == ["Won", "You matched the House"]
    assert row(loser)[:2] == ["Lost", f"{winner.name} matched the House"]


@pytest.mark.parametrize("terms", ["", "plain", "rated", "in_tournament"])
def test_a_row_warns_of_a_win_unless_the_game_is_plain(table, terms):
    game = table()
    Game.objects.update(house="L> M> S>", trios="S M L,LMS", **{terms: True} if terms else {})
    warnings = ["Blue is one move from winning", "You are one move from winning"]
    assert [line for each in game.people for line in row(each)[3:]] == ([] if terms else warnings)


def test_an_offer_that_was_declined_or_withdrawn_is_not_history(red, against, wait):
    played = against("Ann")
    ann = played.people[1]
    ann.resign()
    rematch = red.post(f"{played.url}rematch/")["Location"]
    assert row(ann)[:2] == ["You are invited", "Red invites you to play"]
    ann.post(f"{rematch}cancel/")
    told = [[p.text for p in soup(each.get("/")).select("#in-play p")] for each in (red, ann)]
    assert told == [["Ann declined the invitation."], []]
    wait(hours=25)
    assert not soup(red.get("/")).select("#in-play p")
    red.post(f"{red.create()}cancel/")
    assert listed(red) == listed(red, "/") == listed(ann) == [played.url]
    assert listed(red, "/games/?result=void") == []
    assert [figure.text for figure in soup(red.get("/me/")).select(".figures b")] == ["1", "1"]


def test_a_profile_says_how_a_game_ended_and_calls_only_its_owner_you(member, person, table):
    ada = member("ada")
    game = table(people=[ada, person("Bob")], public="on")
    game.step(2)
    ada.resign()
    pages = [soup(reader.get("/players/ada/")) for reader in game.people]
    assert [page.select_one("#latest .news").text for page in pages] == [
        "You gave up",
        "ada gave up",
    ]


@pytest.mark.parametrize(("terms", "name"), [({}, "Blue"), ({"public": "on"}, "Blue guest")])
def test_a_guest_is_called_one_only_in_a_public_game(table, terms, name):
    assert table(**terms).people[0].look().element.select_one(".far .player").text == name


def test_nobody_else_sees_your_games(person, against):
    against("A")
    assert listed(person()) == []


def test_filters(red, against, table):
    won, lost, open_game = against("Ann"), against("Bob"), against("Anna")
    won.people[1].resign()
    red.post(f"{lost.url}resign/")
    hotseat = table(people=[red], players=3, hotseat="on")
    assert listed(red, "/games/?result=won") == [won.url]
    assert listed(red, "/games/?result=lost") == [lost.url]
    assert listed(red, "/games/?result=current") == [open_game.url, hotseat.url]
    assert listed(red, "/games/?opponent=ann") == [open_game.url, won.url]
    assert listed(red, "/games/?opponent=%25") == []
    assert listed(red, "/games/?players=3") == [hotseat.url]
    assert red.get("/games/?result=drawn").status_code == 422


def test_history_comes_in_pages_at_a_fixed_number_of_queries(red, against):
    def finish(count):
        games = [against("A") for _ in range(count)]
        for game in games:
            game.people[1].resign()
        with CaptureQueriesContext(connection) as queries:
            red.get("/games/")
        return [game.url for game in games], len(queries)

    (first, few), (rest, many) = finish(1), finish(PAGE_SIZE + 2)
    assert few == many
    assert soup(red.get("/games/")).select_one("[rel=next]")["href"] == "?page=2"
    assert listed(red) + listed(red, "/games/?page=2") == (first + rest)[::-1]
    assert red.get("/games/?page=0").status_code == 404


def test_every_turn_has_an_address_that_shows_the_table_as_it_was(table, person):
    game, was = table(players=3), []
    for step in (game.step, game.step, game.people[1].resign, game.step, game.play_out):
        was.append(person().look(game.url))
        step()
    for turn, then in enumerate(was):
        replay = game.people[0].look(f"{game.url}turns/{turn}/")
        assert (replay.rows, replay.moves) == (then.rows, [])
        for name in ("status", "turn", "roll", "to-move", "winners"):
            assert replay[name] == then[name]
    end = game.game.turn
    assert Shown(person().get(f"{game.url}turns/{end}/"))["winners"] == game.game.winners
    for past_the_end in (end + 1, "9" * 9, "9" * 5000):
        assert person().get(f"{game.url}turns/{past_the_end}/").status_code == 404


def test_all_moves_are_listed_in_words(table):
    game = table()
    game.step(11)
    assert len(soup(game.mover.get(f"{game.url}moves/")).select(".log li")) == 11
    assert game.mover.get(f"{game.url}moves/?page=2").status_code == 404


@pytest.mark.parametrize(
    "typed", ["żaneta", "ŻANETA ŁĄK", "zaneta lak", "z\u0307an", "\u200eŻaneta "]
)
def test_an_opponent_is_found_in_any_letter_case_and_without_accents(red, against, typed):
    game, _other = against("Żaneta Łąk"), against("Anna")
    assert listed(red, f"/games/?opponent={typed}") == [game.url]


@pytest.mark.parametrize("language", ["en", "pl"])
def test_every_title_in_the_list_finds_its_game(red, against, table, person, language):
    for bots in (["easy"], ["perfect"], ["easy", "easy"], ["perfect", "medium"]):
        table(people=[red], players=len(bots) + 1, bots=bots)
    table(people=[red, person("Sam"), person("Sam")], players=3)
    table(people=[red], hotseat="on")
    against("Red").people[1].resign()
    red.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    red.post("/language/", language=language)
    cards = soup(red.get("/games/")).select(".games a")
    assert len(cards) == 7
    for card in cards:
        assert card["href"] in listed(red, f"/games/?opponent={card.b.get_text()}"), card.b


def test_a_bot_is_found_by_its_name_in_either_language_and_by_its_number(red, against, table):
    one = table(people=[red], bots=["easy"])
    two = table(people=[red], players=3, bots=["easy", "easy"])
    table(people=[red], players=3, bots=["medium", "perfect"])
    with translation.override("pl"):
        polish = str(Bot.EASY.label)
    for typed in ("Easy computer", polish, "easy"):
        assert listed(red, f"/games/?opponent={typed}") == [one.url, two.url]
    assert listed(red, "/games/?opponent=easy 2") == [two.url]
    assert listed(red, "/games/?opponent=and") == listed(red, "/games/?opponent=Red") == []


def test_the_games_against_one_opponent_come_in_pages(red, against):
    games = [against(name) for name in ("Ann", "Bob", "Ann", "Ann")]
    pages = [current(red.player, Filters(opponent="ann"), start, limit=2) for start in (0, 2)]
    assert [len(page) for page in pages] == [2, 1]
    found = [game.url for page in pages for game in page]
    assert found == [game.url for game in (games[0], games[2], games[3])]


def test_a_card_of_any_kind_needs_no_query_but_those_of_its_page(
    red, against, table, django_assert_num_queries
):
    against("Mine")
    against("Theirs").step()
    against("Won").people[1].resign()
    against("In a match", first_to=3).play_out()
    against("Left a match", first_to=3).people[1].resign()
    table(people=[red], hotseat="on").play_out()
    table(people=[red], players=3, bots=["easy", "easy"])
    red.resign()
    red.create()
    red.post(f"{red.create()}cancel/")
    player = red.player
    games = current(player) + finished(player)
    with django_assert_num_queries(1):  # For the last moves.
        cards = cards_for(player, games)
        assert render_to_string("table/history/_cards.html", {"cards": cards}).count("<li>") == 8


def test_a_search_reads_on_only_until_its_page_is_full(red, against, monkeypatch):
    monkeypatch.setattr(opponents, "FIRST_BATCH", 2)
    monkeypatch.setattr(opponents, "LATER_BATCHES", 3)
    games, player = [against(name) for name in ("Ann", "Ann", "Bob", "Cy", "Di", "Bob")], red.player

    def search(name):
        with CaptureQueriesContext(connection) as queries:
            page = current(player, Filters(opponent=name), limit=2)
        return [game.url for game in page[:1]], len(queries)

    (ann, few), (bob, more) = search("ann"), search("bob")
    assert (ann, bob, more - few) == ([games[0].url], [games[2].url], 4)


def test_a_search_does_not_work_out_the_names_of_games_that_cannot_match(red, against):
    wanted, *_others = (against(name) for name in ("Fred", "Bob", "Cy"))
    with mock.patch.object(opponents, "shown_seats", wraps=opponents.shown_seats) as named:
        (game,) = current(red.player, Filters(opponent="red"))
    assert (game.url, named.call_count) == (wanted.url, 1)
