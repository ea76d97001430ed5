import gzip
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from games import play
from games.models import Game
from games.rules import ALL_TRIOS, legal_moves
from tests.people import Shown, soup

TIP = "TIP own L> M> S>"


def words_of(element):
    return " ".join(element.text.split())


def test_only_the_mover_gets_buttons_one_for_each_legal_move(table, person):
    game = table("WILD")
    red, blue = game.people
    assert sorted(red.look().moves) == sorted(map(str, game.game.position.moves("WILD")))
    assert blue.look().moves == person().look(game.url).moves == []
    assert red.look().rows == {"house": "<L S M>", "1": "LMS", "2": "LMS"}


def test_a_plain_move_redirects_and_an_htmx_one_gets_the_table(table):
    game = table("TIP TIP")
    assert game.mover.move(TIP, 0)["Location"] == game.url
    response = game.mover.move(TIP, 1, htmx=True)
    assert response.text.strip().startswith("<section")
    assert Shown(response)["turn"] == "2"


def test_a_second_click_does_not_move_twice(table):
    game = table("TIP TIP", hotseat="on")
    assert game.mover.move(TIP, 0).status_code == 302
    stale = game.mover.move(TIP, 0)
    assert (stale.status_code, Shown(stale)["turn"]) == (409, "1")
    assert "The game has moved on" in stale.text
    assert game.history() == [TIP]


@pytest.mark.parametrize("htmx", [False, True])
@pytest.mark.parametrize(
    ("who", "fields", "status", "cause"),
    [
        ("watcher", {"move": "?", "turn": 7}, 403, "no seat"),
        ("watcher", {}, 403, "no seat"),
        ("other", {"move": "?", "turn": 7}, 409, "moved on"),
        ("other", {"move": "?", "turn": 0}, 403, "not your turn"),
        ("mover", {"move": TIP, "turn": "9" * 25}, 409, "moved on"),
        ("mover", {"move": TIP, "turn": "9" * 5000}, 422, "turn number"),
        ("mover", {"move": TIP}, 422, "turn number"),
        ("mover", {"turn": 0}, 422, "could not be read"),
        ("mover", {"move": "TIP own \x00", "turn": 0}, 422, "could not be read"),
        ("mover", {"move": "PASS", "turn": 0}, 422, "does not allow"),
        ("mover", {"move": "SWAP own LSM", "turn": 0}, 422, "does not allow"),
    ],
)
def test_refusals_come_in_order_with_the_table(table, person, who, fields, status, cause, htmx):
    game = table("TIP")
    sender = {"mover": game.people[0], "other": game.people[1], "watcher": person()}[who]
    response = sender.post(f"{game.url}move/", htmx, **fields)
    assert (response.status_code, Shown(response)["turn"]) == (status, "0")
    assert cause in soup(response).select_one("#alert" if htmx else "[role=alert]").text
    assert game.history() == []


def test_a_game_that_is_not_in_play_takes_no_move(table, person):
    early, over = person(), table("TIP")
    early.create()
    over.people[1].resign()
    assert early.move(TIP, 0).status_code == early.resign().status_code == 409
    assert over.people[0].move(TIP, 1).status_code == 409


def test_no_text_in_any_field_breaks_a_page(table):
    game = table()
    fields = ["move", "turn", "seat", "name", "nonce", "players", "rules", "bots", "clock", "page"]
    fields += ["version", "opponent", "result", "language", "next", "names", "hotseat"]
    paths = [f"{game.url}{end}/" for end in ("move", "join", "cancel", "table", "moves")]
    paths += ["/games/new/", "/games/", "/learn/", "/language/"]
    values = st.text(max_size=50) | st.sampled_from(["2", "basic", "pl", "\x00", "-1", "9" * 29])

    @given(st.sampled_from(paths), st.dictionaries(st.sampled_from(fields), values))
    def send(path, form):
        client = game.people[0].client
        assert client.post(path, form).status_code < 500
        assert client.get(path, form).status_code < 500

    send()


@pytest.mark.parametrize("path", ["A" * 16 + "/", "A" * 16 + "/turns/0/", "x/", "%00/"])
def test_an_unknown_game_is_a_404(person, path):
    assert person().get(f"/games/{path}").status_code == 404
    assert person().post("/games/" + "A" * 16 + "/move/").status_code == 404


def test_it_says_why_the_house_is_the_target(table):
    shown = table("DIG").people[0].look()
    assert "Yours cannot dig, so stand up a fallen one in the House" in shown.text
    assert "PASS" in shown.moves


def test_it_marks_what_changed_since_your_last_turn(table):
    game = table("TIP AIM SWAP", players=3)
    for turn, move in enumerate([TIP, "AIM house L S M>", "SWAP own LSM"]):
        game.mover.move(move, turn)
    element = game.people[0].look().element
    marked = {row["data-row"]: len(row.select(".halo")) for row in element.select("[data-row]")}
    assert marked == {"1": 0, "2": 0, "3": 2, "house": 1}
    dice = [element.select_one(f'[data-row="{seat}"] .dice')["data-face"] for seat in (2, 3)]
    assert dice == ["AIM", "SWAP"]
    assert element.select_one(".change").text == "Blue changed the House"
    assert [words_of(entry) for entry in element.select(".log .new .entry")] == [
        "Green Swap The small and medium pyramids swap places.",
        "Blue Aim In the House: the large pyramid stands up.",
    ]


def test_a_skipped_turn_and_a_roll_that_could_not_be_played_stay_on_the_table(table):
    game = table("DIG")
    game.mover.move("PASS", 0)
    Game.objects.update(rolls="DIG HOP")
    element = game.people[1].look().element
    assert "skipped" in element.select_one(".far .bar").text
    assert words_of(element.select_one(".near .dice")) == "Dig was not possible. Rolled: Hop"


def test_a_form_that_is_sent_again_gets_the_table_and_no_error(table):
    game = table("TIP TIP")
    red, blue = game.people

    def send(person, move):
        return person.post(f"{game.url}move/", htmx=True, move=move, turn=0, once="a" * 16)

    assert [send(red, TIP).status_code for _ in range(2)] == [200, 200]
    assert send(red, "TIP own <S <M <L").status_code == send(blue, TIP).status_code == 409
    assert game.history() == [TIP]


def test_a_player_on_vacation_is_told_so_at_their_own_table(table):
    game = table(clock=3 * 86400)
    assert words_of(game.mover.look().element.select_one(".clock.running")) == "Time left: 3 days"
    Game.objects.update(paused_until=timezone.now() + timedelta(days=2))
    assert "You are on vacation" in game.people[0].look().text
    assert "On vacation: the clock is paused" in game.people[1].look().text


def test_the_end_card_tells_winner_loser_and_watcher_apart(table, person):
    game = table("TIP")
    game.arrange("TIP", "L> M> S>", "LMS", "LMS")
    game.mover.move(TIP, 0)
    cards = [each.look(game.url).element for each in (*game.people, person())]
    assert [{"won", "lost"} & set(card["class"]) for card in cards] == [{"won"}, {"lost"}, set()]
    for card in cards:
        assert len(card.select(".end .primary")) == 1
        assert len(card.select(".tick")) == 3


def test_a_change_of_language_comes_back_to_the_same_turn_or_puzzle(table):
    game = table()
    game.step(2)
    for path in (f"{game.url}turns/1/", f"/learn/3/?game={game.id}"):
        assert soup(game.mover.get(path)).select_one("#language [name=next]")["value"] == path


def test_resigning_asks_first(table):
    game = table()
    question = soup(game.people[0].get(f"{game.url}resign/"))
    assert game.game.status == "playing"
    game.people[0].resign(seat=question.select_one("button[name=seat]")["value"])
    assert (game.game.winners, game.history()) == ("2", ["RESIGN"])


def test_you_resign_only_your_own_seat_and_only_once(table, person):
    game = table(players=3)
    red = game.people[0]
    assert person().post(f"{game.url}resign/").status_code == 403
    assert [red.resign(seat=seat).status_code for seat in (2, "x", 1, 1)] == [403, 422, 302, 409]


def test_of_several_seats_the_one_to_move_resigns_unless_one_is_named(table):
    game = table(players=4, hotseat="on")
    game.step()
    game.people[0].resign()
    game.people[0].resign(seat=4)
    assert game.game.departed == "2 4"


def test_a_poll_is_empty_until_the_game_changes(table):
    game = table()
    poll = f"{game.url}table/?version={game.people[1].look()['version']}"
    assert game.people[1].get(poll, htmx=True).status_code == 204
    game.step()
    assert Shown(game.people[1].get(poll, htmx=True))["turn"] == "1"


def test_a_guest_is_told_of_the_recovery_link_once_when_the_game_is_over(table):
    game = table("TIP")
    red, blue = game.people
    assert "recovery link" not in red.move(TIP, 0, htmx=True).text
    blue.resign()
    assert "recovery link" in red.look().text
    assert "recovery link" not in red.look().text


def test_the_next_waiting_game_is_one_tap_away_and_counted(table, person):
    red = person("Red")
    first, second = (table("TIP", people=[red, person("Blue")]) for _ in range(2))
    assert soup(red.get("/")).select_one("#waiting b").text == "2"
    answer = soup(red.move(TIP, 0, htmx=True)).select_one("a[href='/games/next/']")
    assert answer.text.strip() == "Next game (1)"
    assert red.get(answer["href"])["Location"] == first.url != second.url


def test_names_stay_text(table, person):
    name = '</title><script>"x"</script>&{{1}}%(s)s'
    game = table(people=[person(name), person(name)])
    game.step()
    invitation = game.people[0].create()
    for path in (game.url, f"{game.url}turns/1/", f"{game.url}moves/", invitation, "/", "/games/"):
        response = game.people[1].get(path)
        assert "<script>" not in response.text
        assert name in soup(response).get_text()


def test_the_secret_stays_on_the_server_while_the_game_is_on(table):
    game = table()
    game.step(3)
    for end in ("", "table/", "turns/1/", "moves/", "resign/", "record.txt", "dice/", "review/"):
        assert game.game.secret.encode() not in game.mover.get(game.url + end).getvalue()
    assert game.mover.look()["commitment"] == game.game.commitment


def test_the_table_and_a_move_take_the_same_queries_however_long_the_game(table):
    game = table()

    def counts():
        mover, now = game.mover, game.game
        move = next(m for m in now.position.moves(now.roll) if not now.position.after(m).winners)
        with CaptureQueriesContext(connection) as page:
            mover.look()
        looked = len(page)
        with CaptureQueriesContext(connection) as answer:
            assert mover.move(str(move), now.turn, htmx=True).status_code == 200
        return looked, len(answer)

    game.step(2)
    early = counts()
    game.step(60)
    assert counts() == early


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_largest_answer_is_under_8_kb(table, person, language):
    offers = (
        (len(legal_moves("publisher", "WILD", a, b)), a, b) for a in ALL_TRIOS for b in ALL_TRIOS
    )
    largest = [(str(own), str(house)) for size, own, house in offers if size == 50 and own != house]
    red = person(headers={"Accept-Encoding": "gzip, br", "Accept-Language": language})
    game = table(players=4, rules="publisher", hotseat="on", clock=60, people=[red])
    game.step(12)
    for own, house in largest[:: len(largest) // 12]:
        game.arrange("WILD", house, *[own] * 4)
        answer = red.move("PASS", 0, htmx=True)
        assert gzip.decompress(answer.content).count(b'name="move"') == 50
        size = len(answer.content) + len(answer.serialize_headers())
        print(f"An answer with 50 moves takes {size} bytes.")
        assert size < 8000


def test_the_end_says_who_ran_out_of_time_and_the_house_is_not_shown_as_matched(table):
    game = table(clock=60)
    Game.objects.update(deadline=timezone.now())
    play.time_out(game.id)
    shown = game.people[0].look()
    assert "Red ran out of time." in shown.text
    assert [row["data-row"] for row in shown.element.select(".row.won")] == ["2"]
