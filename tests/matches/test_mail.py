import pytest

from tests.accounts.steps import text
from tests.matches.playing import Series
from tests.people import Person


@pytest.fixture
def series(subscribe):
    series = Series(first_to=2)
    for person in series.people:
        subscribe(person)
    return series


def test_mail_tells_of_turns_and_of_the_matchs_end_but_not_of_each_games(series, mail_after):
    series.won_by(2)
    [letter] = mail_after(minutes=2)
    assert letter.subject.startswith("It is your turn")
    assert "The last game went to Blue." in letter.text
    assert "Score: Red 0, Blue 1." in letter.text

    series.won_by(2)
    letters = mail_after(minutes=2)
    assert sorted(letter.subject for letter in letters) == [
        "You lost your match against Blue",
        "You won your match against Red",
    ]
    assert all(series.url in letter.text for letter in letters)
    assert mail_after(days=1) == []


def test_the_link_in_a_mail_opens_the_seat_for_the_whole_match_and_no_other(series, mail_after):
    [letter] = mail_after(minutes=2)
    other_game = series.people[0].create()
    series.won_by(1)
    phone = Person("Phone")
    assert phone.post(letter.path("/seat/")).url == series.table.url
    assert phone.look(series.table.url)["you"] == "1"
    assert "only one game" not in text(phone.get(series.table.url))
    assert phone.look(other_game)["you"] == ""
    phone.post(f"{series.url}resign/")
    assert series.match.winning_seats == (2,)
