"""`treehouse verify` on a match's record, and `treehouse audit` on its rows."""

from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games import play, record
from games.models import Game, Match, Seat
from tests.matches.playing import Series
from tests.people import Person

pytestmark = pytest.mark.django_db


def run(*command):
    out = StringIO()
    try:
        call_command(*command, stdout=out, stderr=out)
    except CommandError as error:
        return False, f"{out.getvalue()}{error}"
    return True, out.getvalue()


@pytest.fixture
def verify(tmp_path):
    def of(*texts):
        (tmp_path / "match.txt").write_text("".join(map(str, texts)))
        return run("verify", tmp_path / "match.txt")

    return of


def downloaded(series):
    return Person().get(f"{series.url}record.txt").content.decode()


def test_a_matchs_record_is_those_of_its_games_and_verifies_with_its_chain(verify):
    series = Series(first_to=2)
    games = series.play_out().games.order_by("number")
    each = [Person().get(f"{game.url}record.txt").content.decode() for game in games]
    assert downloaded(series) == "".join(f"{text}\n" for text in each)
    verified, said = verify(downloaded(series))
    assert verified
    assert said.count("Its commitment is the secret of game") == len(each) - 1
    assert verify(each[1])[0]
    assert "hash chain was not checked" in verify(each[1])[1]
    assert Person().post("/games/import/", record=downloaded(series)).status_code == 302


def test_a_game_from_another_chain_is_caught_although_it_verifies_alone(verify):
    one, other = Series(first_to=2), Series(first_to=2, roll="DIG WILD")
    one.play_out(), other.play_out()
    (first, second, *_), (others_first, forged, *_) = map(
        record.read, map(downloaded, (one, other))
    )
    verified, said = verify(first, forged)
    assert not verified
    assert "The commitment is not the secret of the match’s game before this." in said
    assert verify(first, others_first, second, forged)[0]
    assert "The nonces are not those" in verify(first, replace(second, nonces=("x", "y")))[1]


@pytest.mark.parametrize("value", ["0", "two", "1" * 30])
def test_a_bad_game_number_is_named(value):
    with pytest.raises(record.UnreadableRecord, match="MatchGame tag must hold a number"):
        list(record.read(f'[Rules "basic"]\n[Player1 "A"]\n[MatchGame "{value}"]\n'))


def test_matches_of_every_kind_pass_the_audit():
    Person().create(first_to=3)
    creator = Person()
    creator.post(f"{creator.create(first_to=3)}cancel/")
    Series(first_to=2, bots=["easy"]).play_out()
    Series().won_by(1)
    Series(clock=30).run_out_of_time()
    three = Series(players=3)
    play.leave_contest(three.first.id, three.player(2))
    verified, said = run("audit")
    assert verified
    assert said.endswith("Matches checked: 6. Matches with a fault: 0.\n")


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda: Match.objects.update(scores="2 0"), "scores is stored as (2, 0)"),
        (lambda: Match.objects.update(winners="1"), "winners is stored as (1,)"),
        (lambda: Match.objects.update(status="finished"), "status is stored as 'finished'"),
        (lambda: Match.objects.update(secret="ab" * 32), "not in the match's hash chain"),
        (lambda: Match.objects.update(secret="no"), "cannot be read"),
        (lambda: Game.objects.filter(number=2).delete(), "not the ones that it lists"),
        (lambda: Seat.objects.filter(game__number=2).update(nonce="x"), "other players or nonces"),
    ],
)
def test_the_audit_finds_a_match_that_disagrees_with_its_games(damage, fault):
    series = Series()
    series.won_by(1)
    damage()
    verified, said = run("audit")
    assert not verified
    assert any(series.url in line and fault in line for line in said.splitlines())
