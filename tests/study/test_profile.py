import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import signals
from games.models import Player
from games.study import profile
from games.study.models import Performance
from games.study.performances import work_out_due
from tests.people import soup
from tests.study.reading import figures, said, text


@pytest.fixture(autouse=True)
def _figures_from_the_first_game(monkeypatch):
    monkeypatch.setattr(profile, "GAMES_TO_JUDGE", 1)


def sign_up(person):
    password = "a long pass phrase"
    fields = {"username": "Żaneta", "password1": password, "password2": password}
    assert person.post("/accounts/signup/", **fields).status_code == 302


def listed(response):
    return [link["href"].removesuffix("review/") for link in soup(response).select("#latest a")]


def test_a_newcomer_sees_an_invitation_to_play(person):
    assert "No finished games yet" in said(person().get("/me/profile/"))
    assert not Player.objects.exists()


def test_it_counts_results_against_people_and_the_computer_but_not_at_one_screen(missed_win, table):
    red = missed_win.people[0]
    for setup in ({"bots": ["easy"]}, {"bots": ["easy"]}, {"hotseat": "on"}):
        table(people=[red], **setup)
        red.resign()
    red.create(bots=["easy"])
    assert figures(soup(red.get("/me/profile/")).table) == {
        "Against people": [1, 1, 0],
        "Against the computer": [2, 0, 2],
    }


def test_accuracy_and_luck_are_the_reviews_own_and_are_worked_out_once(missed_win):
    red = missed_win.people[0]
    assert not soup(red.get("/me/profile/")).select("#luck")
    assert (work_out_due(), work_out_due()) == (1, 0)
    luck = text(soup(red.get(f"{missed_win.url}review/")).select_one(".luck-figure"))
    assert luck == f"{Performance.objects.get(seat__number=1).luck * 100:+.0f} points"
    page = soup(red.get("/me/profile/"))
    assert [text(each) for each in page.select("#accuracy, #luck")] == ["0%", luck]
    assert f"luck {luck}" in text(page.select("main li")[-1])


def test_accuracy_is_charted_oldest_first_in_as_many_queries_as_for_one_game(missed_win, table):
    red = missed_win.people[0]

    def look():
        work_out_due()
        with CaptureQueriesContext(connection) as queries:
            return soup(red.get("/me/profile/")), len(queries)

    _, queries_for_one = look()
    for _ in range(2):
        table(people=[red], bots=["easy"]).arrange("TIP", "L> M> S>", "LMS", "SML")
        red.move("TIP own L> M> S>", turn=0)
    page, queries = look()
    assert page.select_one(".trend svg")["aria-label"].endswith(": 0%, 100%, 100%")
    assert [dot["cy"] for dot in page.select(".trend circle")] == ["100%", "0%", "0%"]
    assert queries == queries_for_one


def test_others_see_no_private_game(table, person):
    red, blue = person("Red"), person("Private Blue")
    private = table(people=[red, blue])
    blue.resign()
    sign_up(red)
    public = table(people=[red, person("Green")], public="on")
    red.resign()
    work_out_due()
    assert listed(red.get("/players/Żaneta/")) == [public.url, private.url]
    for other in (blue, person()):
        response = other.get("/players/żANETA/")
        assert listed(response) == [public.url]
        assert private.id not in response.text
        assert "Private Blue" not in said(response)
        assert "From 2 two-player games" in said(response)


@pytest.mark.parametrize("name", ["nobody", "Red", "%00", "x" * 5000])
def test_only_accounts_have_a_public_profile(missed_win, person, name):
    assert person().get(f"/players/{name}/").status_code == 404


def test_games_of_more_players_get_no_figures(table):
    table(players=3).play_out()
    assert not Performance.objects.exists()


def test_erasing_a_player_drops_their_figures_alone(missed_win):
    red, blue = (person.player for person in missed_win.people)
    signals.player_erased.send(Player, player=red)
    assert [each.seat.player for each in Performance.objects.all()] == [blue]
