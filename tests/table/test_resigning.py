"""What the pages that ask first say, against what then happens."""

import pytest

from games import play
from tests.matches.playing import Series
from tests.people import soup

pytestmark = pytest.mark.django_db

STAY, LOSE = "stay in the match", "you lose the whole match too"
MAY_END, LEAD = "can decide the match", "nobody left in it has more wins"


def asked(person, url):
    return soup(person.get(f"{url}resign/")).select_one("form.empty").text


@pytest.mark.parametrize(
    ("players", "winners", "left", "said", "match_winners"),
    [
        (2, [], False, STAY, None),
        (2, [1], False, STAY, None),
        (2, [2], False, LOSE, (2,)),
        (2, [1, 2], False, LOSE, (2,)),
        (3, [1], False, STAY, None),
        (3, [3], False, MAY_END, None),
        (3, [], True, LOSE, (2,)),
        (3, [1], True, LEAD, (1, 2)),
    ],
)
def test_resigning_says_what_becomes_of_the_match(players, winners, left, said, match_winners):
    series = Series(2, players=players)
    series.won_by(*winners)
    if left:
        play.leave_contest(series.table.id, series.player(3))
    red, url = series.people[0], series.table.url
    text = asked(red, url)
    assert [words for words in (STAY, LOSE, MAY_END, LEAD) if words in text] == [said]
    red.post(f"{url}resign/")
    assert (series.match.winning_seats if series.match.finished else None) == match_winners


def test_at_one_device_each_seat_is_told_its_own_fate():
    series = Series(2, hotseat="on", names=["Blue"])
    series.won_by(2)
    text = asked(series.people[0], series.table.url)
    assert "Red\u2069: This game decides the match" in text
    assert "Blue\u2069: You give up only this game" in text


def test_ratings_are_said_to_stay_only_if_the_match_ends_before_a_first_move(member):
    series = Series(2, people=[member("Red"), member("Blue")], rated="on")
    assert "rating" not in asked(series.people[0], series.table.url)
    series.won_by(2)
    assert "Nobody’s rating changes" in asked(series.people[0], series.table.url)


def test_leaving_a_match_speaks_of_others_who_play_on_only_if_there_are_some():
    series = Series(2, players=3)
    red, blue, _green = series.people
    assert "The others finish" in asked(red, series.url)
    blue.resign()
    assert "The others finish" not in asked(red, series.url)
    assert "The others finish" in asked(blue, series.url)


def test_the_computers_stop_only_when_the_last_person_leaves(person):
    series = Series(2, players=4, bots=["easy", "easy"], people=[person("Red"), person("Blue")])
    red, blue = series.people
    blue.resign()
    assert "do not play on" not in asked(blue, series.url)
    assert "ends with no winner" in asked(red, series.table.url)
    red.resign()
    assert (series.match.finished, series.match.winners) == (True, "")
