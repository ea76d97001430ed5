"""The solver keeps a position from a player while it is in their rated or tournament game."""

from dataclasses import replace
from itertools import permutations
from urllib.parse import urlencode

import pytest

from games.models import Game
from games.puzzles import making
from games.puzzles.puzzle import Kind
from games.rules import ALL_TRIOS, Face, Trio
from games.solver import solved_table
from games.study import in_play
from tests.api.programs import Program, refusal
from tests.people import NAMES

HOUSE, RED, BLUE = ROWS = "<L SM", "M> L S", "SL <M"


@pytest.fixture
def serious(table, member, solved):
    def game(*rows, **fields):
        people = [member(name) for name in NAMES[: len(rows) - 1]]
        seated = table(people=people, players=len(people), **{"rated": "on", **fields})
        seated.arrange("HOP", *rows)
        return seated

    return game


def statuses(person, house, *trios, **more):
    """Of the analysis board, and of its API."""
    page = person.get(f"/analysis/?{urlencode({'house': house, 'trio': trios, **more}, True)}")
    call = Program.acting_for(person).get("analysis", house=house, trios=trios, **more)
    return {page.status_code, call.status_code}


def test_the_position_is_refused_in_each_of_its_twelve_forms(serious):
    red = serious(*ROWS).people[0]
    for sizes in permutations("SML"):
        renamed = [Trio.parse(row).renamed("".join(sizes)) for row in ROWS]
        for rows in (renamed, [row.mirrored() for row in renamed]):
            assert statuses(red, *map(str, rows)) == {403}
    call = Program.acting_for(red).get("analysis", house=HOUSE, trios=[RED, BLUE])
    assert refusal(call) == (403, "position-in-play")


@pytest.mark.parametrize("roll", ["HOP", "DIG", "WILD"])
def test_the_result_of_each_move_is_refused_and_so_is_its_mirror_image(serious, roll):
    game = serious(*ROWS, rules="publisher")
    game.arrange(roll, *ROWS)
    position = game.game.position
    results = [position.after(move) for move in position.moves(roll)]
    assert len(results) > 1
    for after in (each for each in results if not each.winners):
        rows = after.house, *after.trios
        for form in rows, [row.renamed("MLS").mirrored() for row in rows]:
            assert statuses(game.people[0], *map(str, form), to_move=2) == {403}


def test_no_position_is_answered_whose_list_of_moves_values_one_of_those_results(serious):
    game = serious(*ROWS)
    now, player = game.game.position, game.people[0].player
    results = {now.after(move) for move in now.moves("HOP")}
    others = [replace(now, trios=(trio, now.trio(2))) for trio in ALL_TRIOS]
    others += [replace(each, house=trio, to_move=1) for each in results for trio in ALL_TRIOS]
    telling = [
        other
        for other in others
        if any(other.after(move) in results for face in Face for move in other.moves(face))
    ]
    assert len(telling) > 20
    for position in telling:
        with pytest.raises(in_play.PositionInPlay):
            in_play.check(player, position)


def test_other_seats_movers_rules_and_bystanders_do_not_get_round_it(serious):
    blue = serious(*ROWS).people[1]
    assert statuses(blue, HOUSE, BLUE, RED, to_move=2) == {403}
    assert statuses(blue, *ROWS, rules="publisher", roll="HOP") == {403}
    assert statuses(blue, HOUSE, "LMS", RED, BLUE) == {403}


def test_other_positions_other_people_and_a_finished_game_are_answered(serious, member):
    red = serious(*ROWS).people[0]
    assert statuses(red, HOUSE, RED, "SL M>") == statuses(red, RED, HOUSE, BLUE) == {200}
    assert statuses(member("watcher"), *ROWS) == {200}
    red.resign()
    assert statuses(red, *ROWS) == {200}


def test_a_casual_game_guards_nothing_and_a_tournament_game_does(serious):
    red = serious(*ROWS, rated="").people[0]
    assert statuses(red, *ROWS) == {200}
    Game.objects.update(in_tournament=True)
    assert statuses(red, *ROWS) == {403}


def test_with_three_players_each_opponent_is_guarded_until_the_player_leaves(serious):
    red = serious(*ROWS, "LMS").people[0]
    assert statuses(red, HOUSE, RED, "LMS") == {403}
    red.resign()
    assert statuses(red, *ROWS, "LMS") == {200}


def test_a_hint_in_another_game_and_a_retry_do_not_give_it_away(serious, table):
    red = serious(*ROWS).people[0]
    practice = table(people=[red], bots=["easy"])
    assert red.get(f"{practice.url}hint/").status_code == 200
    practice.arrange("HOP", *ROWS)
    assert red.get(f"{practice.url}hint/").status_code == 403
    practice.step()
    red.resign()
    assert red.get(f"{practice.url}review/1/").status_code == 403


def test_a_record_of_the_game_with_a_move_added_is_not_reviewed(table, member, solved):
    game = table(people=[member("Red"), member("Blue")], rated="on")
    red = game.people[0]
    game.step(3)
    before_the_move = Game.objects.values().get()
    game.step()
    copy = red.post("/games/import/", record=red.get(f"{game.url}record.txt").text)["Location"]
    assert red.get(f"{copy}review/").status_code == 200
    Game.objects.filter(public_id=game.id).update(**before_the_move)
    assert red.get(f"{copy}review/").status_code == 403
    assert Program.acting_for(red).get(f"{copy[1:]}review").status_code == 403
    assert red.get(f"{game.url}review/").status_code == 409


def test_a_puzzles_link_does_not_give_it_away(serious, member, solved):
    puzzle = making.make(making.Wanted(Kind.BEST, 2), "seed", solved_table("basic")).puzzle
    red = serious(*map(str, (puzzle.house, *puzzle.trios))).people[0]
    for person, status in (red, 403), (member("watcher"), 200):
        assert person.get(f"/puzzles/{puzzle.id}/?give_up=on").status_code == status
        answer = Program.acting_for(person).post(f"puzzles/{puzzle.id}/answer", moves=[])
        assert answer.status_code == status
