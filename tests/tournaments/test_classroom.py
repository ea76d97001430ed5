"""A class: a code to join by, no chat, no clock, and rounds that the teacher ends and begins."""

import pytest
from django.utils import timezone

from games.club import invitations
from games.models import Game
from games.play import suspension
from games.tournaments.models import Tournament
from games.tournaments.views.codes import WRONG_CODES
from games.worker.tidying import tidy
from tests.api.programs import Program
from tests.people import Person, soup
from tests.tournaments.events import SWISS, text

CLASS = {"classroom": True, "clock": None}


def test_a_class_of_25_joins_by_the_code_on_the_projector(event, person, settings):
    settings.RATE_LIMITS = True
    teacher = person()
    form = soup(teacher.get("/tournaments/new/?classroom=on")).select_one("#plan")
    assert not form.select("[name=clock]")
    url = teacher.post("/tournaments/new/", name="5B", system="swiss", classroom="on")["Location"]
    code = text(teacher.get(f"{url}screen/"), "[data-join-code]")
    children = [person(f"Child {number}") for number in range(25)]
    for child in children:
        assert child.get("/join/?code=WRONG1").status_code == 404
        assert child.get(f"/join/?code={code[:3].lower()} {code[3:]}")["Location"] == url
        child.post(f"{url}join/", name=child.name)
    assert teacher.post(f"{url}start/", screen="on")["Location"] == f"{url}screen/"
    assert set(Game.objects.values_list("clock", "chat_closed")) == {(None, True)}
    assert Game.objects.count() == 12


def test_the_teacher_ends_a_round_and_begins_the_next(event, wait):
    children = [Person(f"Child {number}") for number in range(8)]
    lesson = event(people=children, **CLASS).start()
    played, level, one_came, nobody_came = lesson.pairings()
    lesson.lose(played.numbers[1])
    for number in [*level.numbers, one_came.numbers[1]]:
        children[number - 1].get(f"{lesson.url}rounds/1/play/")
    assert len(soup(lesson.host.get(f"{lesson.url}end-round/")).select(".pairings li")) == 3
    assert children[0].post(f"{lesson.url}end-round/").status_code == 403

    assert lesson.act("end-round", round=1).status_code == 302
    wait(hours=1)
    lesson.work()
    results = [(each.outcome, each.winning_seat) for each in lesson.pairings(1)]
    assert results == [("played", 1), ("drawn", None), ("no-show", 2), ("unfinished", None)]
    points = [[lesson.points[number] for number in each.numbers] for each in lesson.pairings(1)]
    assert points == [[1, 0], [0.5, 0.5], [0, 1], [0, 0]]
    child = children[level.numbers[0] - 1]
    assert "Half a point this round" in text(child.get(lesson.url))
    assert "Each gets half a point" in child.look(level.url).text
    assert text(child.get(f"{lesson.url}crosstable/"), ".drawn b") == "½*"
    assert all(lesson.game(each).finished for each in (level, one_came, nobody_came))
    assert "had not come" in children[one_came.numbers[1] - 1].look(one_came.url).text
    assert "The teacher will begin round 2" in text(children[0].get(lesson.url))

    assert text(lesson.host.get(lesson.url), "#begin-round") == "Begin round 2"
    lesson.act("next-round", round=2)
    assert lesson.work().paired() == set(range(1, 9)) - {one_came.numbers[0]}
    assert lesson.act("end-round", round=1).status_code == 409
    assert lesson.tournament.pairings.open().count() == 3


def test_ending_a_class_early_draws_a_level_match_which_can_be_corrected(event):
    children = [Person(name) for name in "AB"]
    lesson = event(people=children, **CLASS).start()
    for child in children:
        child.get(f"{lesson.url}rounds/1/play/")
    lesson.act("end")
    shown = Program.acting_for(lesson.host).get(f"tournaments/{lesson.id}").json()
    assert [(each["outcome"], each["winner"]) for each in shown["pairings"]] == [("drawn", None)]
    assert [(row["points"], row["opponents_points"]) for row in shown["standings"]] == [
        (0.5, 0.5)
    ] * 2
    assert text(lesson.host.get(f"{lesson.url}screen/"), ".winners") == "First place is shared!"
    lesson.act("rounds/1/tables/1", winner="neither", reason="No moves", seen="drawn")
    assert lesson.points == {1: 0, 2: 0}


def test_a_round_that_is_played_out_or_added_waits_for_the_teacher_too(event, wait):
    lesson = event(4, rounds=2, **CLASS).start().play_round()
    wait(hours=1)
    assert lesson.work().tournament.awaits_teacher
    lesson.act("next-round")
    lesson.work().play_out(wait)
    lesson.act("add-round")
    wait(hours=1)
    assert (lesson.work().tournament.round, lesson.tournament.awaits_teacher) == (2, True)


def test_a_class_does_not_wait_for_a_teacher_who_is_gone(event, wait):
    lesson = event(4, **CLASS).start()
    suspension.impose(lesson.organiser, "Spam")
    assert lesson.play_round().work().tournament.round == 2
    wait(days=31)
    tidy(timezone.now())
    assert lesson.work().tournament.ending == "abandoned"
    assert not Game.objects.filter(status="playing")


def test_only_a_class_has_rounds_ended_by_hand(event):
    assert event(2).start().act("end-round").status_code == 409


def test_a_free_round_offers_the_computer_which_holds_up_no_table(event):
    children = [Person(name) for name in "ABC"]
    lesson = event(people=children, **CLASS).start()
    [number] = lesson.pairings()[-1].numbers
    free = children[number - 1]
    page = free.get(lesson.url)
    assert "You have a free round" in text(page)
    assert "you are called back" in text(page)
    for offer in ("Invite people", "CSV"):
        assert offer not in text(page)
        assert offer in text(lesson.host.get(lesson.url))
    assert "Withdraw" not in text(page)
    form = soup(page).select_one("form:has(#meanwhile)")
    free.post(form["action"], **{each["name"]: each["value"] for each in form.select("[name]")})
    assert Game.objects.filter(seat__player=free.player, status="playing").count() == 1
    lesson.play_round().act("next-round")
    game_id = lesson.work().pairing_of(number).game_id
    for child in children:  # Nobody is led off to another game while their opponent thinks.
        assert not soup(child.get(f"/games/{game_id}/")).select("#next-game")


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_the_pages_use_everyday_words(event, system):
    night = event(3, system=system).start()
    paths = [night.url + part for part in ("", "crosstable/", "rounds/1/", "screen/", "organise/")]
    for path in [*paths, "/tournaments/", f"/tournaments/new/?system={system}"]:
        words = text(night.host.get(path)).lower()
        jargon = ("swiss", "bye", "crosstable", "robin", "buchholz", "sonneborn")
        assert not [word for word in jargon if word in words], path


def test_the_api_makes_a_class_and_gives_the_code_until_the_end(event, person):
    host = event().host
    program = Program.acting_for(host)
    for wrong in [{"classroom": True}, {"clock": None}, CLASS | {"system": "round-robin"}]:
        assert program.post("tournaments", **SWISS | wrong).status_code == 422
    made = program.post("tournaments", **SWISS | CLASS).json()
    url, path = f"/tournaments/{made['id']}/", f"/join/{made['code'].lower()}/"
    assert (made["clock"], person().get(path)["Location"]) == (None, url)
    host.post(f"{url}edit/", rounds=5)
    assert Tournament.objects.filter(classroom=True, rounds=5, clock=None)
    host.post(f"{url}end/")
    assert person().get(path).status_code == 404
    assert program.get(f"tournaments/{made['id']}").json()["code"] is None


def test_on_a_closed_site_a_strangers_code_opens_only_an_invitation(event, member, close_site):
    night, invitation = event(), invitations.make(None, "", 25, 1)
    close_site()
    path = f"/join/{invitation.code.lower()}/"
    assert Person().get(path)["Location"] == invitation.get_absolute_url()
    for code in (night.tournament.code, "CCCCCC"):
        assert Person().get(f"/join/{code}/")["Location"] == f"/accounts/login/?next=/join/{code}/"
    mistyped = Person().get("/join/CCCCCCCC/")
    assert soup(mistyped).select_one("[name=code]")["value"] == "CCCCCCCC"
    ada = member("ada")
    assert ada.get(f"/join/{night.tournament.code}/")["Location"] == night.url
    invitations.revoke(ada.player.user, invitation)
    assert ada.get(path).status_code == 404


def test_only_wrong_codes_count_but_past_the_limit_none_works(event, settings, wait):
    settings.RATE_LIMITS = True
    right, guesser = f"/join/{event().tournament.code}/", Person()
    for guess in ["%00", "ż" * 500, *range(WRONG_CODES.times - 2)]:
        assert guesser.get(right).status_code == 302
        assert guesser.get(f"/join/{guess}/").status_code == 404
    assert [guesser.get(path).status_code for path in ("/join/A/", right)] == [429, 429]
    wait(minutes=10)
    assert guesser.get(right).status_code == 302


def test_a_forfeits_mail_says_who_gets_the_point(event, subscribe, mail_after):
    ann, bob = Person("A & B"), Person("Bob")
    night = event(people=[ann, bob], clock=86400)
    subscribe(bob)
    seat = night.start().pairings()[0].numbers.index(1) + 1
    night.act("rounds/1/tables/1", winner=seat, reason="Bob is ill")
    night.work()
    [letter] = mail_after(minutes=3)
    assert "Decided by forfeit. A & B gets the point. Bob is ill" in letter.text


def test_a_late_child_can_join_until_the_last_round_begins(event):
    lesson = event(people=[Person(name) for name in "ABCD"], rounds=2, **CLASS).start()
    assert Person().post(f"{lesson.url}join/", name="E").status_code == 302
    lesson.act("end-round", round=1)
    lesson.work().act("next-round", round=2)
    assert 5 in lesson.work().paired()
    assert Person().post(f"{lesson.url}join/", name="F").status_code == 409


def test_a_free_round_does_not_outrank_a_win_by_skill(event):
    lesson = event(people=[Person(name) for name in "ABC"], **CLASS).start()
    (pairing,) = (each for each in lesson.pairings() if len(each.numbers) == 2)
    lesson.lose(pairing.numbers[1])
    lesson.tournament.pairings.filter(second__isnull=False).update(skill=0.34)
    shown = Program.acting_for(lesson.host).get(f"tournaments/{lesson.id}").json()
    assert [each["rank"] for each in shown["standings"]] == [1, 1, 3]
    assert "Skill" not in text(lesson.host.get(lesson.url))
