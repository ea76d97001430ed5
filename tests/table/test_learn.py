from itertools import pairwise

import pytest

from games.rules import Action, Target
from games.table.lesson import STEPS
from games.table.lesson_game import LessonGame
from tests.people import Shown, soup


def test_each_step_has_one_answer_and_together_they_teach_every_action_and_the_house():
    answers = []
    for step in STEPS:
        position = step.position
        (answer,) = (m for m in position.moves(step.roll) if position.after(m).winners)
        answers.append(answer)
    assert [move.action for move in answers[:-1]] == list(Action)
    assert answers[-1].target is Target.HOUSE


@pytest.mark.parametrize(
    ("move", "verdict"), [("TIP own L> M> S>", "A match!"), ("TIP own <S <M <L", "Not quite")]
)
def test_a_try_is_shown_and_judged(person, move, verdict):
    shown = Shown(person().client.get("/learn/", {"move": move}))
    assert verdict in shown.text
    assert move.endswith(shown.rows["1"])


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("0/", 404),
        ("8/", 404),
        ("1/?move=PASS", 422),
        ("7/?played=PASS", 422),
        ("7/?played=x", 422),
    ],
)
def test_there_are_no_other_steps_or_moves(person, path, status):
    assert person().get(f"/learn/{path}").status_code == status


def test_the_rules_page_draws_a_legal_example_of_each_action(person):
    captions = [
        c.text.split(".")[0] for c in soup(person().get("/rules/")).select(".card figcaption")
    ]
    assert captions == [
        "The stack falls to the right",
        "The small pyramid hops onto the medium one",
        "The small and large pyramids swap places",
        "The large pyramid turns to point right",
        "The large pyramid digs and comes up under the medium one",
    ]


def test_the_lesson_leads_back_to_the_invitation_that_it_was_opened_from(person):
    invitation, blue = person("Red").create(), person("Blue")
    onward = soup(blue.get(invitation)).find("a", string="Learn in two minutes")["href"]
    for step in STEPS:
        form, position = soup(blue.get(onward)).select_one("form.offer"), step.position
        fields = {field["name"]: field["value"] for field in form.select("input")}
        (answer,) = (m for m in position.moves(step.roll) if position.after(m).winners)
        solved = soup(blue.client.get(form["action"], {**fields, "move": str(answer)}))
        onward = solved.select_one(".next a.primary")["href"]
    page = soup(blue.get(onward))
    for move in ("AIM house L> M S>", "TIP own L> M> S>", "AIM own L> M S>"):
        fields = {field["name"]: field["value"] for field in page.select("form.offer input")}
        page = soup(blue.client.get("/learn/7/", {**fields, "move": move}))
    assert page.select_one(".next a.primary")["href"] == invitation


def test_the_closing_game_is_won_only_by_changing_the_house_first_and_always_ends():
    def outcomes(played):
        game = LessonGame("/", {}, played)
        assert len(played) < 5
        for move in map(str, game.position.moves(game.roll)):
            tried = LessonGame("/", {}, played)
            tried.attempt(move)
            for earlier, later in pairwise(tried.turns):
                assert earlier.before.play(earlier.roll, earlier.move) == later.before
            if tried.tried:
                yield [*played, move][0], tried.stage
            else:
                yield from outcomes([*played, move])

    found = set(outcomes([]))
    lost = {first for first, stage in found if stage == "lost"}
    assert lost == {"PASS", "AIM house L M S", "AIM house L M <S"}
    assert {first for first, stage in found if stage == "won"} == {f for f, _ in found} - lost


@pytest.mark.parametrize("roll", ["TIP", "DIG", "WILD"])
def test_a_first_turn_gives_the_goal_first_and_later_ones_do_not(table, roll):
    game = table(roll)
    assert (
        game.mover.look().element.select_one(".detail").text.startswith("Match the House to win.")
    )
    game.step(2)
    assert "Match the House" not in game.mover.look().element.select_one(".detail").text


@pytest.mark.parametrize("sheet", ["help", "menu"])
@pytest.mark.parametrize("clock", ["", 600])
def test_with_no_script_no_reload_closes_a_sheet(table, sheet, clock):
    game = table(clock=clock)
    blue = game.people[1]
    opening = soup(blue.get(game.url)).select_one(f"#{sheet} .sheet-link")["href"]
    page = soup(blue.get(opening))
    assert page.select_one(f"#{sheet}[open] .sheet-link")["href"] == game.url
    reloads = [meta["content"] for meta in page.select("meta[http-equiv=refresh]")]
    assert reloads == [f"5; url={opening}"] * bool(clock)


def test_the_lesson_leads_back_only_to_a_game(person):
    assert b"elsewhere" not in person().get("/learn/?game=../elsewhere", htmx=True).content
