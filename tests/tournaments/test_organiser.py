from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.club.moderation.acts import Decision
from games.models import Game, Move, Seat
from games.models.blocks import Block
from games.tournaments import entering, moderation
from games.tournaments.models import Attendance, Ending, Outcome
from games.tournaments.refusals import Removed
from tests.people import soup
from tests.routes import all_routes, database_contents
from tests.tournaments.events import account, text

TABLE = "rounds/1/tables/1"


def stored_games():
    return [list(model.objects.order_by("pk").values()) for model in (Game, Seat, Move)]


def test_nobody_else_can_use_any_of_the_organisers_routes(event, person):
    entrant = person("Ann")
    night = event(3, people=[entrant]).start()
    paths = [
        route.split(">/", 1)[1].replace("<turn:round>", "1").replace("<turn:table>", "1")
        for route, pattern in all_routes()
        if pattern.callback.__module__ == "games.tournaments.views.organiser"
    ]
    assert len(paths) == 14
    before = database_contents()
    for reader in (entrant, person()):
        for path in paths:
            send = reader.get if path == "organise/" else reader.post
            assert send(f"{night.url}{path}").status_code == 403, path
    assert database_contents() == before


def test_a_correction_moves_the_point_and_the_places_and_no_game(event, person, wait):
    night = event(2, rounds=1).start().play_out(wait)
    before, seat = stored_games(), night.pairing_of(2).numbers.index(2) + 1
    seen = soup(night.host.get(f"{night.url}{TABLE}/")).select_one("[name=seen]")["value"]
    assert night.act(TABLE, winner=seat, reason=" ", seen=seen).status_code == 422
    assert night.act(TABLE, winner=seat, reason="<b>Wrong</b> phone", seen=seen).status_code == 302
    assert (night.points, night.entrant(2).place) == ({1: 0, 2: 1}, 1)
    assert stored_games() == before
    for page in ("", "rulings/"):
        shown = text(person().get(f"{night.url}{page}"), ".rulings")
        assert "corrected. P2 gets the point. <b>Wrong</b> phone Host" in shown
    assert night.act(TABLE, winner="neither", reason="Stale", seen=seen).status_code == 409


def test_a_forfeit_lets_the_round_go_on_without_a_loser_who_never_came(event):
    night = event(4).start()
    forfeited, other = night.pairings()
    winner, loser = forfeited.numbers
    night.lose(other.numbers[0])
    night.act(TABLE, winner=1, reason="Went home", seen="open")
    assert night.work().pairings(1)[0].winner.number == winner
    assert night.entrant(loser).presence == Attendance.AWAY
    assert night.paired(2) == {1, 2, 3, 4} - {loser}


def test_a_forfeit_is_refused_if_the_match_ended_meanwhile(event):
    night = event(4).start()
    night.lose(night.pairings()[0].numbers[0])
    assert night.act(TABLE, winner=1, reason="Late", seen="open").status_code == 409


def test_someone_who_is_taken_out_stays_out_until_they_are_let_back_in(event):
    night = event(4).start()
    assert night.act("remove", entrant=1, reason="Rude").status_code == 302
    assert night.pairing_of(1).winner == night.pairing_of(1).opponent_of(1)
    entering.withdraw(night.id, night.player(1))
    with pytest.raises(Removed):
        entering.join(night.id, night.player(1))
    assert 1 not in night.play_round().paired()
    night.act("readmit", entrant=1)
    entering.join(night.id, night.player(1))
    assert 1 in night.play_round().paired()
    for wrong in ("", "99", "9" * 30):
        assert night.act("remove", entrant=wrong, reason="Rude").status_code == 422


def test_a_pause_holds_the_next_round_and_the_break_begins_again_after_it(event, wait):
    night = event(4, pause=10).start()
    night.act("pause")
    night.play_round()
    wait(hours=1)
    assert night.work().tournament.round == 1
    assert "paused" in text(night.host.get(night.url), ".stage")
    night.act("resume")
    assert night.work().tournament.round == 1
    assert night.act("next-round", round=2).status_code == 302
    assert night.work().play_round().tournament.round == 2
    assert night.act("next-round", round=2).status_code == 409


def test_a_round_is_added_once_and_also_after_the_end(event, wait):
    night = event(8, rounds=1).start()
    assert [night.act("add-round", rounds=1).status_code for _ in "12"] == [302, 409]
    assert night.play_out(wait).tournament.round == 2
    night.act("add-round", rounds=2)
    assert (night.tournament.playing, night.entrant(1).place) == (True, None)
    wait(minutes=2)
    assert night.play_out(wait).tournament.round == 3


def test_adding_a_round_asks_first(event, wait):
    night = event(4, rounds=1).start().play_out(wait)
    link = soup(night.host.get(f"{night.url}organise/")).find("a", string="Add a round")
    question = night.host.get(link["href"])
    assert "no longer final" in text(question)
    assert night.tournament.finished
    assert night.act("add-round", **sent_by(question)).status_code == 302
    assert night.tournament.rounds == 2


def sent_by(page):
    """The fields that a browser would send from the page's form."""
    form = soup(page).select_one("main form")
    sent = form.select("input:not([type=checkbox], [type=radio]), input[checked]")
    fields = {each["name"]: each.get("value", "on") for each in sent}
    return fields | {s["name"]: s.select_one("[selected]")["value"] for s in form.select("select")}


@pytest.mark.parametrize(
    "terms",
    [
        {"rounds": 20, "clock": 45, "first_to": 7, "pause": 5, "deadline": 900, "listed": True},
        {"system": "round-robin", "all_at_once": True, "rules": "publisher"},
    ],
)
def test_a_new_name_leaves_the_terms_as_they_are(event, terms):
    start = (timezone.now() + timedelta(days=1)).replace(second=0, microsecond=0)
    night = event(2, starts_at=start, **terms)
    fields = sent_by(night.host.get(f"{night.url}edit/"))
    assert night.act("edit", **fields | {"name": "<b>Saturday"}).status_code == 302
    tournament = night.tournament
    assert (tournament.name, tournament.starts_at) == ("<b>Saturday", start)
    assert {key: getattr(tournament, key) for key in terms} == terms
    assert not tournament.rulings.exists()


def test_the_start_and_terms_change_until_it_begins_and_entrants_are_told(event, person, wait):
    night, day = event(4), (timezone.now() + timedelta(days=2)).date()
    terms = {"starts_at": f"{day}T19:30", "utc_offset": 60, "clock": 60, "rounds": 2}
    assert night.act("edit", **terms).status_code == 302
    assert night.tournament.due_at == datetime(day.year, day.month, day.day, 18, 30, tzinfo=UTC)
    board = person().get(f"{night.url}board/1/")
    assert "Changed: the start, the number" in text(board, ".rulings")
    assert "2 rounds" in text(board, "#heading")
    wait(days=3)
    assert night.work().game(night.pairing_of(1)).clock == 60
    assert night.act("edit", **terms).status_code == 409
    assert not soup(night.host.get(f"{night.url}edit/")).select("#plan")


@pytest.mark.parametrize(
    ("wrong", "status"),
    [
        ({"clock": 1}, 422),
        ({"rounds": "many"}, 422),
        ({"pause": "9" * 40}, 422),
        ({"starts_at": "2001-01-01T10:00"}, 422),
        ({"utc_offset": 5000}, 422),
        ({"rated": "on"}, 409),
    ],
)
def test_a_refused_change_keeps_what_was_typed_and_stores_nothing(event, wrong, status):
    night = event(2)
    answer = night.act("edit", name="Saturday", **wrong)
    assert (answer.status_code, soup(answer).select_one("#name")["value"]) == (status, "Saturday")
    assert night.tournament.name == "Friday"


def test_the_organiser_cannot_undo_what_staff_did(event):
    night, decision = event(2, listed=True), Decision(account("mod").user, "Rule 1")
    moderation.rename(night.id, decision, "Polite")
    moderation.unlist(night.id, decision)
    assert night.act("edit", name="Friday").status_code == 403
    assert night.act("edit", listed="on").status_code == 403
    assert night.act("edit", clock=60).status_code == 302
    assert (night.tournament.name, night.tournament.listed) == ("Polite", False)


def test_a_league_gets_another_round_only_for_those_who_have_not_met(event, wait):
    league = event(3, system="round-robin").start()
    assert league.act("add-round").status_code == 409
    entering.withdraw(league.id, league.player(1))
    assert league.play_out(wait).tournament.ending == Ending.ALL_MET
    league.act("add-round")
    entering.join(league.id, league.player(1))
    wait(minutes=2)
    assert league.play_out(wait).tournament.ending == Ending.COMPLETE
    assert league.act("add-round").status_code == 409


def test_ending_early_keeps_what_was_played(event):
    night = event(4).start()
    night.lose(night.pairings()[0].numbers[0])
    assert night.act("end", status="waiting").status_code == 409
    night.act("end", status="playing", reason="The hall closes")
    assert [each.outcome for each in night.pairings()] == [Outcome.PLAYED, Outcome.UNFINISHED]
    assert (night.tournament.ending, sum(night.points.values())) == (Ending.EARLY, 1)
    unstarted = event(2)
    unstarted.act("end")
    assert "called off" in text(unstarted.host.get(unstarted.url), ".stage")


def test_the_job_is_shared_and_only_the_founder_takes_it_back(event, person):
    helper = person("Ann")
    night = event(1, people=[helper])
    Block.objects.create(blocker=account("shy"), blocked=night.organiser)
    assert night.act("share", username="shy").status_code == 403
    night.act("share", entrant=1)
    assert helper.post(f"{night.url}start/").status_code == 302
    founder, second = night.tournament.organisers.all()
    assert helper.post(f"{night.url}unshare/", organiser=founder.pk).status_code == 403
    assert night.act("unshare", organiser=second.pk).status_code == 302
    assert helper.post(f"{night.url}pause/").status_code == 403
    assert night.act("unshare", organiser=founder.pk).status_code == 409
