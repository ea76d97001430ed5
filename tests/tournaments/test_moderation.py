"""What the site's staff do to tournaments, directly or by a suspension, and undoing it."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from games.club.models import StaffAct
from games.play import players
from games.social.models.chat import Report
from games.tournaments import entering, organising
from games.tournaments.models import Attendance, Ending, Entrant, Tournament
from tests.accounts.steps import give_confirmed_address
from tests.people import soup
from tests.tournaments.events import Event, text

pytestmark = pytest.mark.usefixtures("solved")


@pytest.fixture
def moderator(member):
    person = member("Mod")
    User.objects.filter(username="Mod").update(is_staff=True)
    return person


@pytest.fixture
def send(moderator, django_capture_on_commit_callbacks):
    """Sends a form of the desk, and returns what the next page says of it."""

    def post(path, act, status=302, **fields):
        with django_capture_on_commit_callbacks(execute=True):
            answer = moderator.post(path, **{"act": act, "why": "Rule 1", **fields})
        assert answer.status_code == status
        return text(moderator.get(path) if status == 302 else answer, ".notice")

    return post


@pytest.fixture
def decide(send):
    return lambda night, *act, **fields: send(f"/desk{night.url}", *act, **fields)


@pytest.fixture
def suspend(send):
    return lambda player: send(f"/desk/players/{player.pk}/", "suspend")


@pytest.fixture
def lift(send):
    return lambda player: send(f"/desk/players/{player.pk}/", "lift")


def stored(night):
    row = Tournament.objects.filter(public_id=night.id).values().get()
    del row["version"], row["changed_at"]
    tournament = night.tournament
    return row, list(tournament.entrants.order_by("pk").values()), list(tournament.rulings.values())


def podium(night):
    return [name.text for name in soup(night.host.get(night.url)).select(".podium bdi")]


@pytest.mark.parametrize(
    ("act", "undo"), [("rename", "give-back"), ("unlist", "relist"), ("end", "reopen")]
)
def test_each_act_is_explained_to_all_logged_and_undone_once(decide, person, moderator, act, undo):
    night = Event(3, listed=True, starts_at=timezone.now() + timedelta(days=1))
    before = stored(night)
    decide(night, act, 422, why=" ")
    decide(night, act, why="<b>Rude</b>")
    assert "Friday" not in text(person().get("/tournaments/"))
    assert "<b>Rude</b>" in text(person().get(night.url), ".rulings")
    assert soup(moderator.get(f"/desk{night.url}")).select(f"button[value={undo}]")
    decide(night, undo)
    decide(night, undo, 409)
    assert stored(night) == before
    assert [each.by_name for each in StaffAct.objects.all()] == ["Mod", "Mod"]


def test_the_organisers_name_comes_back_after_two_renames(decide):
    night = Event()
    decide(night, "rename", name="One"), decide(night, "rename", name="Two")
    decide(night, "rename", 422, name="x" * 61)
    assert decide(night, "give-back") == "It is now called “Friday”."


def test_ending_one_that_has_begun_stops_its_matches_for_good(decide):
    night = Event(4).start().play_round()
    decide(night, "end", 409, seen_round=0)
    decide(night, "end", seen_round=2)
    assert night.tournament.ending == Ending.STAFF
    assert all(night.game(each).finished for each in night.pairings())
    assert sum(night.points.values()) == 2
    assert "cannot be undone" in decide(night, "reopen", 409)
    assert night.act("add-round", rounds=3).status_code == 409


def test_reopening_says_that_the_start_has_passed_and_drops_those_who_went(decide, suspend, wait):
    night = Event(3, starts_at=timezone.now() + timedelta(hours=1))
    decide(night, "end")
    suspend(night.player(1)), players.erase(night.player(2))
    wait(hours=2)
    assert "the organiser must start it" in decide(night, "reopen")
    assert (night.work().tournament.waiting, list(night.state.entrants)) == (True, [3])


def test_a_moderator_does_not_judge_a_tournament_that_they_are_in(decide, moderator):
    entered, organised = Event(people=[moderator]), Event()
    organising.share(organised.id, organised.organiser, moderator.player)
    decide(entered, "end", 403), decide(organised, "end", 403)


def test_a_report_reaches_the_staff_once_and_is_closed_by_the_act(
    decide, member, person, moderator, mailoutbox
):
    night, ada = Event(), member("Ada")
    give_confirmed_address(moderator.player, "mod@example.org")
    path = soup(ada.get(night.url)).select_one("a[href$='/report/']")["href"]
    assert (person().post(path).status_code, night.host.post(path).status_code) == (403, 422)
    assert ada.post(path, reason="x" * 501).status_code == 422
    for _ in range(2):
        assert ada.post(path, reason="<i>Spam</i>")["Location"] == night.url
    (letter,) = mailoutbox
    assert "A tournament has been reported" in letter.subject
    assert "Friday" not in letter.body
    assert soup(moderator.get("/desk/reports/")).select(f".report a[href='/desk{night.url}']")
    assert "<i>Spam</i>" in text(moderator.get(f"/desk{night.url}"))
    decide(night, "rename", close_reports=Report.objects.get().pk)
    assert Report.objects.get().handled


def test_a_moderator_sees_no_report_of_a_tournament_that_they_help_to_run(member, moderator):
    night = Event()
    organising.share(night.id, night.organiser, moderator.player)
    member("Ada").post(f"{night.url}report/", reason="Unfair")
    assert Report.objects.exists()
    for path in ("/desk/reports/", f"/desk{night.url}"):
        assert "Unfair" not in moderator.get(path).text


def test_one_is_found_by_its_link_or_name(moderator):
    night, _ = Event(name="Żabia liga"), Event()
    for typed, count in [("", 2), ("żab", 1), (f"See https://a.example{night.url}.", 1), ("%", 0)]:
        page = soup(moderator.client.get("/desk/tournaments/", {"q": typed}))
        assert len(page.select("#tournaments a")) == count, typed
    assert moderator.client.get("/desk/tournaments/", {"q": "a " * 2000}).status_code == 422


def test_lifting_a_suspension_brings_back_a_tournament_that_it_called_off(suspend, lift):
    night = Event(2, listed=True)
    night.enter(night.organiser)
    before = stored(night)
    suspend(night.organiser)
    assert (night.tournament.finished, night.tournament.listed) == (True, False)
    assert "“Friday” is open again." in lift(night.organiser)
    assert stored(night) == before
    assert night.start().paired() == {1, 2, 3}


def test_lifting_it_undoes_nothing_that_someone_else_decided(suspend, lift, decide):
    called_off, unlisted, night = Event(), Event(listed=True), Event(3)
    host = called_off.organiser
    unlisted.tournament.organisers.update(player=host)
    organising.end_early(called_off.id, host, "", None)
    night.enter(host)
    organising.remove(night.id, night.organiser, 4, "Rude")
    suspend(host), decide(unlisted, "unlist"), lift(host)
    assert (called_off.tournament.finished, unlisted.tournament.listed) == (True, False)
    assert night.entrant(4).presence == Attendance.REMOVED


def test_an_entrant_plays_on_and_the_forfeit_is_named(suspend, lift):
    night = Event(4).start()
    suspend(night.player(1))
    assert "In “Friday”, any match that they forfeited" in lift(night.player(1))
    assert 1 in night.play_round().paired(2)


def test_one_who_had_withdrawn_stays_so_and_one_who_missed_the_start_is_named(suspend, lift):
    night = Event(4)
    entering.withdraw(night.id, night.player(1))
    suspend(night.player(1)), suspend(night.player(2))
    night.start()
    assert "Friday" not in lift(night.player(1))
    assert "“Friday” began or filled up without them" in lift(night.player(2))
    assert list(night.state.entrants) == [3, 4]


def test_a_pause_comes_back(suspend, lift):
    night = Event(4).start()
    organising.pause(night.id, night.organiser)
    suspend(night.organiser)
    assert not night.tournament.paused
    assert "was not held back meanwhile" in lift(night.organiser)
    assert night.tournament.paused


def test_an_entrant_suspended_by_an_earlier_release_may_join_again(suspend, lift):
    night = Event(3)
    suspend(night.player(1))
    Entrant.objects.update(before_suspension={})
    assert "are not put back in" in lift(night.player(1))
    night.enter(night.player(1))
    assert 1 in night.state.entrants


@pytest.mark.parametrize("road", ["suspended", "lifted", "deleted"])
def test_the_podium_keeps_a_winner_who_went_before_the_end(suspend, lift, wait, road):
    night = Event(4, rounds=2).start().play_round()
    winner = night.player(1)
    night.lose(max(night.pairing_of(1).numbers))
    players.erase(winner) if road == "deleted" else suspend(winner)
    night.play_out(wait)
    if road == "lifted":
        assert "“Friday” has ended meanwhile" in lift(winner)
        assert night.entrant(1).presence == Attendance.PLAYING
    assert podium(night)[0] == ("Anonymous" if road == "deleted" else "P1")


def test_a_leader_whom_the_organiser_takes_out_ranks_last(db, wait):
    night = Event(4, rounds=3).start().play_round()
    wait(seconds=1)
    night.work().play_round()
    night.act("remove", entrant=1, reason="Cheated")
    night.act("end")
    first, *_others, last = night.state.standings
    assert (first.rank, last.entrant, last.points, night.entrant(1).place) == (1, 1, 2, 4)
    assert podium(night)[0] == f"P{first.entrant}"


def test_the_organiser_cannot_undo_what_staff_did(decide):
    night = Event(listed=True)
    decide(night, "rename", name="Calm"), decide(night, "unlist")
    assert night.act("edit", name="Friday").status_code == 403
    assert night.act("edit", name="Calm", listed="on").status_code == 403
    assert night.act("edit", name="Calm", rounds=5).status_code == 302
    tournament = night.tournament
    assert (tournament.name, tournament.listed, tournament.rounds) == ("Calm", False, 5)
