"""Challenges and rematches reach whatever page is open."""

import pytest

from games import changes
from tests.people import soup


@pytest.fixture
def topics(monkeypatch, django_capture_on_commit_callbacks):
    """Runs an act, and gives the players' topics that it announced."""

    def announced_by(act):
        heard = []
        monkeypatch.setattr(changes, "listeners", [heard.append])
        with django_capture_on_commit_callbacks(execute=True):
            act()
        return {change.topic for change in heard if change.topic.startswith("player:")}

    return announced_by


def banners(person):
    links = soup(person.get("/invitations/", htmx=True)).select("[data-game] .grow")
    return [" ".join(link.get_text().split()) for link in links]


def challenge(sender, **fields):
    return sender.post("/challenge/", username="blue", rules="basic", **fields)["Location"]


@pytest.mark.parametrize(("by", "answer"), [(0, "cancel"), (1, "cancel"), (1, "join")])
def test_a_challenge_is_announced_when_sent_and_again_when_answered(member, topics, by, answer):
    red, blue = people = member("red"), member("blue")
    theirs = {soup(each.get("/rules/")).select_one("#invitation")["data-topic"] for each in people}
    assert topics(lambda: challenge(red, clock=15, first_to=3, rated="on")) == theirs
    assert banners(blue) == ["red challenges you 15 seconds a move · First to 3 · Rated"]
    assert banners(red) == []
    url = soup(blue.get("/invitations/")).a["href"]
    assert topics(lambda: people[by].post(f"{url}{answer}/")) == theirs
    assert banners(blue) == []


def test_a_rematch_is_announced_and_a_move_is_not(table, topics):
    game = table()
    red, blue = game.people
    assert topics(game.step) == topics(red.resign) == set()
    assert topics(lambda: red.post(f"{game.url}rematch/")) == {f"player:{blue.player.pk}"}
    assert banners(blue) == ["Red offers a rematch No time limit"]
    assert soup(blue.get("/invitations/")).div["data-follows"] == game.id


def test_the_fragment_is_sent_only_when_it_changes_and_an_old_challenge_drops_out(member, wait):
    red, blue = member("red"), member("blue")
    assert blue.get("/invitations/?version=none").status_code == 204
    challenge(red)
    version = blue.get("/invitations/?version=none")["Live-Version"]
    assert blue.get(f"/invitations/?version={version}").status_code == 204
    wait(minutes=11)
    assert banners(blue) == []


def test_a_challenge_to_a_match_does_not_accept_one_to_a_single_game(member):
    red, blue = member("red"), member("blue")
    url = challenge(red)
    answer = blue.post("/challenge/", username="red", rules="basic", first_to=5)
    assert (answer["Location"], blue.look(url)["status"]) == (url, "waiting")


def test_a_newcomer_follows_nothing(person):
    assert "invitations" not in person().get("/").text
