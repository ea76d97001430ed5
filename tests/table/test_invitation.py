"""What the table says before a game begins, and while waiting for a move."""

import pytest

from tests.accounts.steps import sign_up
from tests.people import soup


def links(person, url):
    return {link["href"] for link in soup(person.get(url)).select(".invitation a:not(li a)")}


def forms(person, url):
    return {form["action"] for form in soup(person.get(url)).select(".invitation form")}


def test_the_creator_is_asked_before_cancelling_and_others_can_leave(person):
    red, blue = person("Red"), person("Blue")
    url = red.create(players=3)
    blue.join(url)
    assert f"{url}cancel/" in links(red, url) - links(blue, url)
    assert (forms(red, url), forms(blue, url)) == ({f"{url}start/"}, {f"{url}leave/"})


def terms(person, url):
    return [term.text for term in soup(person.get(url)).select(".game-terms li")]


def test_everyone_is_told_all_the_terms_before_the_game_begins(person, member):
    red = member("red")
    assert terms(person(), red.create()) == [
        "Basic rules",
        "2 players",
        "One game",
        "No time limit",
    ]
    assert "look like the ones in the House" in person().look(red.game_url).text
    url = red.create(players=3, rules="publisher", first_to=3, clock=60, rated="on", public="on")
    for reader in (red, person(), member("blue")):
        assert terms(reader, url) == [
            *("Publisher’s rules", "3 players", "First to 3 wins the match", "1 minute a move"),
            *("Rated", "Plain table: it does not show who is near a win"),
            "Listed in the lobby, so anyone can watch",
        ]
    said = terms(person(), red.create(players=3, bots="easy", plain="on"))
    assert (said[1], said[-1][:11]) == ("3 players, of whom 1 is a computer", "Plain table")


@pytest.mark.parametrize(("language", "leads_to"), [("", "/learn/?game="), ("pl", "/games/")])
def test_with_no_script_a_typed_name_survives_a_detour(person, language, leads_to):
    url, visitor, name = person().create(), person(), 'Żaneta; "<b>"'
    answer = visitor.post(f"{url}detour/", name=name, language=language, next=url)
    assert answer["Location"].startswith(leads_to)
    page = soup(visitor.get(url))
    assert (page.select_one("#name")["value"], page.html["lang"]) == (name, language or "en")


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
    ("clock", "advice"), [("", "Tell Red"), (86400, "Tell Red"), (60, "Stay close")]
)
def test_whoever_waits_for_a_move_is_never_sent_away(table, clock, advice):
    game = table(clock=clock)
    text = game.people[1].look().text
    assert advice in text
    assert "No need to stay" not in text


def test_a_stranger_is_offered_a_login_only_where_an_account_sits(table, person):
    of_guests, url = table().url, table(people=[sign_up(person(), "Ada"), person()]).url
    assert person().look(url).element.select(f"a[href='/accounts/login/?next={url}']")
    assert "Log in" not in person().look(of_guests).text
