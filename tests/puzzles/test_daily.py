from datetime import date

import pytest

from games.models import Player
from games.puzzles import daily, local_time, making
from games.puzzles.models import DailyResult
from games.puzzles.puzzle import Kind
from games.puzzles.questions import Question
from games.puzzles.rating import rating_of
from games.puzzles.screen import Screen, Stage
from games.reasons import Reason
from games.study.stored import table_for
from tests.people import soup
from tests.puzzles.solvers import BEST_ID, ROUTE_ID, SUNDAY, Sheet, answer, go_to

pytestmark = pytest.mark.usefixtures("solved")
WEDNESDAY, FRIDAY = date(2026, 1, 7), date(2026, 1, 9)
TODAY = "/puzzles/daily/"


@pytest.fixture
def red(person, wait):
    go_to(wait, FRIDAY)
    return person()


def streak(person):
    line = soup(person.get("/puzzles/archive/")).select_one("[data-streak]")
    return int(line["data-streak"]) if line else 0


def test_the_week_gets_harder_day_by_day():
    week = [daily.puzzle_of(date(2026, 1, day)).solution for day in range(5, 12)]
    assert [each.level for each in week] == [1, 2, 3, 4, 5, 6, 7]
    assert [each.rating for each in week] == sorted(each.rating for each in week)


def test_a_newcomer_becomes_a_guest_by_answering_and_not_by_looking(red):
    sheet = Sheet(red, TODAY)
    assert (sheet.id, Player.objects.count()) == (BEST_ID, 0)
    assert sheet.solve().headline == "Solved!"
    assert red.player.is_guest
    assert "1 day in a row" in Sheet(red, TODAY).text


def test_the_first_page_offers_it_to_anyone_and_then_shows_the_streak(red):
    card = soup(red.get("/")).select_one(".daily-card")
    Sheet(red, card.select_one(".button")["href"]).solve()
    assert "1 day in a row" in soup(red.get("/")).select_one(".daily-card").text


def test_a_streak_grows_waits_through_today_and_ends_with_a_missed_day(red, wait):
    for days in 1, 2, 3:
        Sheet(red, TODAY).solve()
        assert streak(red) == days
        wait(days=1)
        assert streak(red) == days
    wait(days=1)
    assert streak(red) == 0
    late = Sheet(red, "/puzzles/daily/2026-01-12/").solve()
    assert "Only a puzzle solved on its own day" in late.text
    Sheet(red, TODAY).solve()
    assert daily.streak_of(red.player, date(2026, 1, 13))[:2] == (1, 3)


def test_there_are_three_tries_and_only_the_last_gives_the_answer_away(red):
    for nth, left in (0, "2 tries left"), (0, "2 tries left"), (1, "1 try left"):
        sheet = Sheet(red, TODAY).fail(nth)
        assert left in sheet.text
        assert not sheet.page.select(".reason")
    sheet = Sheet(red, TODAY).fail(2)
    assert sheet.page.select(".reason")
    red.post(sheet.action, move=answer(sheet.puzzle)[0])
    assert (Sheet(red, TODAY).headline, streak(red)) == ("Not quite", 0)


def test_a_wrong_try_is_told_what_is_wrong_and_what_giving_up_would_cost(red, wait):
    assert "streak" not in Sheet(red, TODAY).fail().text
    Sheet(red, TODAY).solve()
    wait(days=3)
    Sheet(red, TODAY).solve()
    wait(days=1)
    sheet = Sheet(red, TODAY).fail()
    assert "Another move gives you a better chance to win. 2 tries left." in sheet.text
    assert "Giving up ends your streak." in sheet.text
    sheet.give_up()
    assert streak(red) == 0


def test_giving_up_on_tomorrows_is_warned_of_and_leaves_todays_streak(red, wait):
    Sheet(red, TODAY).solve()
    sheet = Sheet(red, "/puzzles/daily/2026-01-10/")
    assert (sheet.headline, "count for your streak" in sheet.text) == ("Tomorrow’s puzzle", True)
    assert "Giving up ends your streak on that day." in sheet.fail().text
    sheet.give_up()
    assert streak(red) == 1
    wait(days=1)
    assert streak(red) == 0


def test_solving_tomorrows_before_todays_shortens_nothing(red, wait):
    for _ in range(2):
        Sheet(red, TODAY).solve()
        wait(days=1)
    Sheet(red, "/puzzles/daily/2026-01-12/").solve()
    assert streak(red) == 2
    Sheet(red, TODAY).solve()
    wait(days=1)
    assert streak(red) == 4


def test_giving_up_just_after_midnight_is_warned_of_too(red, wait):
    Sheet(red, TODAY).solve()
    go_to(wait, SUNDAY, 0)
    assert "Giving up ends your streak." in Sheet(red, "/puzzles/daily/2026-01-10/").fail().text


@pytest.mark.parametrize(
    ("home", "away", "hours", "on_arrival", "then"),
    [
        (-480, 660, 30, 1, 2),  # Los Angeles to Sydney: Saturday never comes
        (0, 660, 36, 1, 2),  # London to Sydney: Saturday is spent in the air
        (660, -480, 24, 1, 2),
        (780, -660, 24, 1, 1),  # The same day again
        (-480, 660, 54, 0, 1),  # Two days missed
        (60, 120, 48, 0, 1),  # Summer time is no journey
        (60, -300, 48, 0, 1),
    ],
)
def test_a_streak_survives_travel(red, wait, home, away, hours, on_arrival, then):
    red.client.cookies["utc_offset"] = str(home)
    Sheet(red, TODAY).solve()
    wait(hours=hours)
    red.client.cookies["utc_offset"] = str(away)
    assert streak(red) == on_arrival
    if (sheet := Sheet(red, TODAY)).moves:
        sheet.solve()
    assert streak(red) == then


@pytest.mark.parametrize("act", [Sheet.solve, Sheet.give_up])
def test_a_late_look_at_the_day_that_travel_took_costs_nothing(red, wait, act):
    Sheet(red, TODAY).solve()
    wait(hours=36)
    red.client.cookies["utc_offset"] = "660"
    act(Sheet(red, "/puzzles/daily/2026-01-10/"))
    assert streak(red) == 1


def test_a_try_that_hands_blue_the_game_says_so():
    wanted = making.Wanted(Kind.BEST, 2, mistake=Reason.GAVE_THE_GAME)
    question = Question.of(making.make(wanted, "seed", table_for("basic"), patience=1))
    start, roll = question.puzzle.position, question.puzzle.rolls[0]
    move = next(move for move in start.moves(roll) if start.after(move).winners)
    assert "Blue wins" in Screen(question, Stage.WRONG, (move,), TODAY, TODAY).fault


def test_a_profile_shows_the_rating_and_streak_to_anyone(member, person, wait):
    go_to(wait, FRIDAY)
    ann = member("ann")
    assert not soup(ann.get("/me/profile/")).select("#puzzles")
    Sheet(ann, TODAY).solve()
    Sheet(ann, f"/puzzles/{ROUTE_ID}/").solve()

    def figures():
        return [b.text for b in soup(person().get("/players/ann/")).select("#puzzles b")]

    assert figures() == [str(rating_of(ann.player).value), "1", "1"]
    wait(days=2)
    assert figures()[1:] == ["0", "1"]


def test_the_result_to_share_gives_nothing_away(red, wait):
    wait(days=-1)
    Sheet(red, TODAY).solve()
    wait(days=1)
    Sheet(red, TODAY).fail()
    assert Sheet(red, TODAY).solve().page.select_one("#result").text.split("\n") == [
        "Treehouse puzzle, 9 January 2026",
        "🟥🟩⬜ 2/3 · 2 days in a row",
        "http://testserver/puzzles/daily/2026-01-09/",
    ]


@pytest.mark.parametrize(
    ("hour", "offset", "day"),
    [(11, "780", 10), (3, "-300", 8), (23, "", 9), (23, "9999", 9), (23, "soon", 9)],
)
def test_it_follows_the_players_own_day(red, wait, hour, offset, day):
    go_to(wait, FRIDAY, hour)
    red.client.cookies["utc_offset"] = offset
    sheet = Sheet(red, TODAY)
    assert sheet.id == daily.puzzle_of(date(2026, 1, day)).puzzle.id
    assert "1 day in a row" in sheet.solve().text


def test_with_no_script_the_time_is_chosen_from_a_list(red):
    option = soup(red.get("/puzzles/archive/")).find("option", string="01:00, 2026-01-10")
    assert red.post("/puzzles/time-zone/", offset=option["value"]).status_code == 302
    assert Sheet(red, TODAY).action == "/puzzles/daily/2026-01-10/"
    assert red.post("/puzzles/time-zone/", offset="9999").status_code == 422


@pytest.mark.parametrize(("day", "newfoundland"), [(FRIDAY, -210), (date(2026, 7, 1), -150)])
def test_the_list_has_the_clocks_that_are_in_use_that_day(day, newfoundland):
    offsets = set(local_time.offsets_on(day))
    assert offsets & {-210, -150} == {newfoundland}
    assert (min(offsets), 345 in offsets, max(offsets)) == (-720, True, 840)


def test_a_page_left_open_past_midnight_answers_its_own_puzzle(red, wait):
    go_to(wait, WEDNESDAY, 23)
    sheet = Sheet(red, TODAY)
    wait(minutes=90)
    assert sheet.solve().headline == "Solved!"
    assert (DailyResult.objects.get().day, streak(red)) == (WEDNESDAY, 1)


def test_the_dailys_own_link_counts_as_the_daily(red):
    assert "1 day in a row" in Sheet(red, f"/puzzles/{BEST_ID}/").solve().text


def test_the_archive_links_every_day_so_far_and_marks_the_results(red):
    Sheet(red, TODAY).fail().give_up()
    Sheet(red, f"/puzzles/daily/{WEDNESDAY}/").solve()
    page = soup(red.get("/puzzles/archive/"))
    days = page.select(".calendar a")
    assert [day["class"][0] for day in days] == ["open"] * 6 + ["solved", "open", "missed"]
    assert not page.select("[rel=next]")
    earlier = soup(red.get("/puzzles/archive/" + page.select_one("[rel=prev]")["href"]))
    assert len(earlier.select(".calendar a")) == 31


def test_a_result_is_not_shown_to_someone_else(red, person):
    sheet = Sheet(red, f"/puzzles/daily/{WEDNESDAY}/")
    played = ",".join(answer(sheet.puzzle))
    sheet.solve()
    for path in sheet.action, f"/puzzles/{ROUTE_ID}/":
        assert Sheet(person(), f"{path}?played={played}").moves
        assert Sheet(person(), f"{path}?give_up=on").moves


@pytest.mark.parametrize(
    "path",
    [
        f"daily/{SUNDAY}/",
        "daily/2023-12-31/",
        "daily/2026-02-30/",
        "daily/9999-12-31/",
        "archive/?month=2026-02",
        "archive/?month=0001-01",
        "archive/?month=x",
    ],
)
def test_there_is_no_puzzle_for_a_day_that_has_not_come_or_does_not_exist(red, path):
    assert red.get(f"/puzzles/{path}").status_code == 404
