"""Leaving, cancelling, blocks and suspensions, in games that have not begun."""

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from games import play
from games.models import Game, Status
from games.models.blocks import Block
from games.play import archive, jobs, players
from games.record import verify
from games.social import blocks
from tests.api.programs import Program, refusal
from tests.people import NAMES, Table, soup


@pytest.fixture
def waiting(person):
    """A game for four, in which Red, Blue and Green are waiting."""
    red, blue, green = map(person, NAMES[:3])
    url = red.create(players=4, public="on", nonce="r")
    blue.join(url, nonce="b")
    green.join(url, nonce="g")
    return Table(url, [red, blue, green])


@pytest.fixture
def challenge(member):
    """Red has challenged Blue and Green."""
    red, blue, green = map(member, NAMES[:3])
    game = play.create(red.player, "", play.Setup(players=3, invited=[blue.player, green.player]))
    return Table(game.url, [red, blue, green])


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def seated(table):
    return [(seat.number, seat.name) for seat in table.game.seats]


def suspend(person):
    user = person.player.user
    user.is_active = False
    user.save()


def test_leaving_frees_the_seat_and_the_game_verifies_under_its_first_commitment(waiting, person):
    _, blue, green = waiting.people
    before = waiting.game
    assert blue.post(f"{waiting.url}leave/").headers["Location"] == waiting.url
    assert seated(waiting) == [(1, "Red"), (2, "Green")]
    assert (blue.look()["you"], green.look()["you"]) == ("", "2")
    assert waiting.game.version > before.version
    assert before.secret not in blue.get(f"{waiting.url}record.txt").text
    person("Violet").join(waiting.url, nonce="v")
    blue.join(waiting.url, nonce="b2")
    game = waiting.play_out()
    record = archive.record_of(game, game.moves.all())
    verify(record)
    assert (record.commitment, record.nonces) == (before.commitment, ("r", "g", "v", "b2"))
    assert game.unused_nonces == "b"


def test_only_a_seated_player_can_leave_and_only_before_the_start(waiting, table, person):
    assert person().post(f"{waiting.url}leave/").status_code == 403
    assert waiting.people[1].get(f"{waiting.url}leave/")["Location"] == waiting.url
    assert waiting.people[1].post(f"{waiting.url}cancel/").status_code == 403
    assert waiting.people[1].resign().status_code == 409
    begun = table()
    assert begun.people[1].post(f"{begun.url}leave/").status_code == 409
    assert begun.game.status == Status.PLAYING


def test_a_program_leaves_by_the_api(waiting):
    red, blue, _ = map(Program.acting_for, waiting.people)
    leave = f"games/{waiting.id}/leave"
    left = blue.post(leave).json()
    assert (left["you"], left["status"], len(left["seats"])) == (None, "waiting", 2)
    assert refusal(blue.post(leave)) == (403, "no-seat")
    over = red.post(leave).json()
    assert (over["ended"], over["cancellation"], over["cancelled_by"]) == (
        "cancelled",
        "withdrawn",
        1,
    )
    assert refusal(red.post(leave)) == (409, "not-in-play")


def test_cancelling_asks_first_and_names_who_is_waiting(waiting):
    red, blue, _ = waiting.people
    assert "Blue and Green" in soup(red.get(f"{waiting.url}cancel/")).get_text()
    assert blue.get(f"{waiting.url}cancel/").headers["Location"] == waiting.url
    assert waiting.game.status == Status.WAITING


@pytest.mark.parametrize(
    ("who", "acts", "label", "text"),
    [
        (0, ["cancel"], "Withdrawn", "Red cancelled the game before it began."),
        (1, ["cancel"], "Declined", "Blue declined the invitation."),
        (2, ["join", "leave"], "Declined", "Green declined the invitation."),
    ],
)
def test_a_challenge_says_who_called_it_off(challenge, who, acts, label, text):
    for act in acts:
        assert challenge.people[who].post(f"{challenge.url}{act}/").status_code == 302
    game = challenge.game
    assert (game.ended, game.ending_label, game.ending_text) == ("cancelled", label, text)
    verify(archive.record_of(game, []))


@pytest.mark.parametrize(
    ("blocker", "blocked", "staying"), [(0, 1, "Green"), (1, 0, "Green"), (2, 1, "Blue")]
)
def test_a_block_parts_two_who_are_waiting(waiting, blocker, blocked, staying):
    blocks.block(waiting.people[blocker].player, waiting.people[blocked].player)
    assert seated(waiting) == [(1, "Red"), (2, staying)]
    assert waiting.game.status == Status.WAITING


@pytest.mark.parametrize(("blocker", "blocked"), [(0, 1), (1, 0), (1, 2)])
def test_a_block_between_any_two_ends_a_challenge_and_prevents_another(challenge, blocker, blocked):
    people = [person.player for person in challenge.people]
    blocks.block(people[blocker], people[blocked])
    assert (challenge.game.ended, challenge.game.cancelled_by) == ("cancelled", blocker + 1)
    again = challenge.people[0].post("/challenge/", username="Blue Green", rules="basic")
    assert again.status_code == 403


def test_a_block_that_a_guest_brings_parts_the_account_from_its_table(
    waiting, person, member, committed
):
    account, guest = member("Ada"), person("Ada")
    waiting.people[2].post(f"{waiting.url}leave/")
    account.join(waiting.url)
    guest.create()
    blocks.block(guest.player, waiting.people[1].player)
    with committed():
        players.merge(guest.player, account.player)
    assert seated(waiting) == [(1, "Red"), (2, "Blue")]


def test_a_block_that_was_not_enforced_yet_still_keeps_a_game_from_starting(waiting, person):
    Block.objects.create(blocker=waiting.people[1].player, blocked=waiting.people[2].player)
    person("Violet").join(waiting.url)
    assert seated(waiting) == [(1, "Red"), (2, "Green"), (3, "Violet")]


def test_tidying_enforces_what_a_crash_left_undone(challenge):
    Block.objects.create(blocker=challenge.people[1].player, blocked=challenge.people[2].player)
    jobs.enforce_blocks_and_suspensions(timezone.now())
    assert challenge.game.finished


def test_suspending_an_account_ends_its_invitations_and_frees_its_other_seats(
    challenge, person, committed
):
    blue = challenge.people[1]
    own, joined = blue.create(public="on"), Table(person("Host").create(players=3), [])
    blue.join(joined.url)
    with committed():
        suspend(blue)
    assert challenge.game.cancellation == Table(own, []).game.cancellation == "unavailable"
    assert seated(joined) == [(1, "Host")]


def test_a_suspended_account_resigns_only_where_someone_would_wait_for_ever(
    table, member, person, committed
):
    red = member("Red")
    endless, timed = (table(people=[red, person()], **terms) for terms in ({}, {"clock": 60}))
    alone = table(people=[red], bots=["easy"])
    with committed():
        suspend(red)
    assert [game.history() for game in (endless, timed, alone)] == [["RESIGN"], [], []]


def test_a_game_of_an_account_suspended_in_the_database_is_neither_listed_nor_joined(
    member, person
):
    url = member("Red").create(public="on")
    User.objects.update(is_active=False)
    assert url not in person().get("/lobby/").text
    assert person("Blue").join(url).status_code == 409
    assert not Game.objects.get().started_at


def test_resigning_against_two_bots_is_the_loss_that_the_page_promised(table):
    game = table(players=3, bots=["easy", "easy"])
    (red,) = game.people
    assert "counts as lost" in red.get(f"{game.url}resign/").text
    red.resign()
    assert [seat.result for seat in game.game.seats] == ["lost", "void", "void"]
    assert game.url in red.get("/games/?result=lost").text
    verify(archive.record_of(game.game, game.game.moves.all()))


def test_someone_who_joins_a_cancelled_game_is_told_why_once(person):
    red = person("Red")
    red.post(f"{red.create()}cancel/")
    page = person("Blue").join(red.game_url)
    assert page.status_code == 409
    assert page.content.decode().count("Red cancelled the game") == 1
