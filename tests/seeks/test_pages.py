"""The queue in a browser with no script, and the status that a script asks for."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import play
from games.models import Game
from games.play import players
from games.seeks.models import Seek
from games.social import blocks
from games.social.models.ratings import Rating
from tests.people import soup
from tests.table.test_first_page import press

pytestmark = pytest.mark.usefixtures("wait")


def status(person, path="/play/"):
    return soup(person.get(path)).select_one("#queue [role=status] b").get_text()


def is_marked(person):
    cookie = person.client.cookies.get("seeking")
    return bool(cookie and cookie.value)


@pytest.mark.parametrize("path", ["/lobby/", "/play/"])
def test_one_tap_enters_the_queue_and_the_second_person_lands_at_the_table(person, path):
    first, second = person(), person()
    assert press(first, path, "Play now")["Location"] == "/play/"
    assert status(first) == "Nobody else is waiting just now."
    table = press(second, "/", "Play now", name="Marta")["Location"]
    assert first.get("/play/")["Location"] == table
    assert [str(seat) for seat in Game.objects.get().seats] == ["Guest", "Marta"]
    assert 'name="from-queue"' in first.get(table).text
    assert not is_marked(first)


def test_with_no_script_the_computer_is_played_meanwhile_and_the_place_is_kept(person, wait):
    red = person()
    red.post("/play/")
    practice = press(red, "/play/", "Play the computer meanwhile")["Location"]
    for _ in range(3):
        wait(seconds=10)
        page = soup(red.get(practice))
        assert page.select_one("noscript [http-equiv=refresh]")["content"] == "10"
        assert "Nobody else is waiting" in page.select_one("#queue").get_text()
    table = person().post("/play/")["Location"]
    assert red.get(practice)["Location"] == table
    assert not soup(red.get(table)).select("#queue")
    assert red.get(practice).status_code == 200


def test_an_old_page_takes_no_place(person, wait):
    red, blue = person(), person()
    red.post("/play/")
    wait(minutes=3)
    assert status(red) == "You are not in the queue."
    assert blue.post("/play/")["Location"] == "/play/"
    red.post("/play/")
    play.leave_contest(Game.objects.get().public_id, red.player)
    assert "How your last match ended" in blue.get("/play/").text
    assert blue.get("/play/status/?here=on")["Live-Version"] == "out"
    assert not Seek.objects.filter(game=None).exists()


def test_a_hidden_page_is_not_paired_until_it_comes_back(person, wait):
    red, blue = person(), person()
    red.post("/play/")
    red.get("/play/status/?here=off")
    red.get("/play/status/")  # The stream's own request says nothing about who is looking.
    assert blue.post("/play/")["Location"] == "/play/"
    assert blue.get("/play/status/?here=on&version=alone").status_code == 204
    found = soup(red.get("/play/status/?here=on&version=alone")).dialog
    assert found["data-url"] == Game.objects.get().url


def test_the_status_tells_of_a_far_rating_but_not_of_someone_blocked(member):
    red, blue = member("red"), member("blue")
    Rating.objects.create(player=red.player, mu=2200)
    for each in (red, blue):
        each.post("/play/")
    assert status(blue) == "Looking for someone near your rating…"
    blocks.block(red.player, blue.player)
    assert status(blue) == "Nobody else is waiting just now."


def test_leaving_from_the_bar_stays_on_the_page_and_reaches_a_second_device(member, person):
    red, tablet = member("red"), person()
    tablet.client.force_login(red.player.user)
    red.post("/play/")
    assert status(tablet) == "Nobody else is waiting just now."
    assert soup(red.get("/rules/")).select_one("#queue [name=back]")
    referer = {"Referer": "http://testserver/rules/"}
    assert red.client.post("/play/leave/", {"back": "on"}, headers=referer)["Location"] == "/rules/"
    assert tablet.get("/play/status/?here=on")["Live-Version"] == "out"
    assert (is_marked(red), is_marked(tablet)) == (False, False)


def test_a_call_that_crosses_a_sign_up_leaves_the_browser_in_the_queue(person, member):
    guest, account = person(), member("sam")
    guest.post("/play/")
    players.merge(guest.player, account.player)
    assert guest.get("/play/status/?here=on").status_code == 200
    assert is_marked(guest)


def test_the_end_of_a_match_leads_back_into_the_queue(person):
    red, blue = person(), person()
    red.post("/play/")
    table = blue.post("/play/")["Location"]
    play.leave_contest(Game.objects.get().public_id, blue.player)
    assert not soup(person().get(table)).select("#new-opponent")
    assert press(red, table, "New opponent")["Location"] == "/play/"
    assert status(red) == "Nobody else is waiting just now."


def test_a_nameless_guest_is_not_called_a_guest_twice(person):
    table = person("Guest").create(public="on")
    person("Marta").join(table)
    names = soup(person().get(table)).select(".bar .player")
    assert sorted(name.get_text() for name in names) == ["Guest", "Marta guest"]


def test_a_refusal_is_shown_on_the_queues_page(table):
    answer = table(clock=30).mover.post("/play/")
    assert answer.status_code == 409
    assert "Finish that one first" in soup(answer).select_one(".notice.error").get_text()


def test_a_table_asks_nothing_about_the_queue_or_invitations(table):
    red = table().mover
    with CaptureQueriesContext(connection) as queries:
        page = soup(red.get(red.game_url))
    assert page.select_one("#invitation")["data-topic"] == f"player:{red.player.pk}"
    assert not [
        q for q in queries if "seeks_" in q["sql"] or 'NOT "games_seat"."taken"' in q["sql"]
    ]
