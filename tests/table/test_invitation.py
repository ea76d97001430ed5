"""What the table says before a game begins, and while waiting for a move."""

import pytest

from tests.people import soup


def links(person, url):
    return {link["href"] for link in soup(person.get(url)).select(".invitation a")}


def forms(person, url):
    return {form["action"] for form in soup(person.get(url)).select(".invitation form")}


def test_the_creator_is_asked_before_cancelling_and_others_can_leave(person):
    red, blue = person("Red"), person("Blue")
    url = red.create(players=3)
    blue.join(url)
    assert f"{url}cancel/" in links(red, url) - links(blue, url)
    assert (forms(red, url), forms(blue, url)) == (set(), {f"{url}leave/"})


def test_only_a_public_game_says_that_it_is_listed(person):
    red = person()
    assert "listed in the lobby" in red.look(red.create(public="on")).text
    assert "listed in the lobby" not in red.look(red.create()).text


def test_a_visitor_is_told_the_aim_and_the_clock_before_joining(person):
    text = person().look(person().create(clock=60)).text
    assert "look like the ones in the House" in text
    assert "Time for each move: 1 minute." in text
    assert "Roll the die" not in text


def test_a_rated_game_offers_a_visitor_a_login_that_comes_back(person, member):
    url, visitor = member("red").create(rated="on"), person()
    assert (links(visitor, url), forms(visitor, url)) == ({f"/accounts/login/?next={url}"}, set())
    assert forms(member("blue"), url) == {f"{url}join/"}


def test_a_challenge_offers_a_login_and_then_joining_with_no_name(person, member):
    blue = member("blue")
    url = person().post("/challenge/", name="Red", rules="basic", username="blue")["Location"]
    assert links(person(), url) == {f"/accounts/login/?next={url}"}
    assert forms(blue, url) == {f"{url}join/", f"{url}cancel/", f"{url}block/"}
    assert soup(blue.get(url)).select("#name") == []


@pytest.mark.parametrize(
    ("clock", "advice"), [("", "Tell me when"), (86400, "Tell me when"), (60, "Stay close")]
)
def test_whoever_waits_for_a_move_is_never_sent_away(table, clock, advice):
    game = table(clock=clock)
    text = game.people[1].look().text
    assert advice in text
    assert "No need to stay" not in text


def test_a_stranger_who_watches_can_log_in_and_come_back(table, person):
    url = table().url
    assert person().look(url).element.select_one(".meanwhile a")["href"].endswith(f"?next={url}")
