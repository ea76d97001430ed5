import pytest

from tests.people import soup
from tests.study.reading import said


def offers_a_hint(person):
    return bool(person.look().element.select("a[href$='/hint/']"))


@pytest.mark.parametrize("htmx", [False, True])
def test_a_hint_names_the_best_move_and_its_form_plays_it(table, htmx):
    game = table(bots=["easy"])
    game.arrange("WILD", "L> M> S>", "LMS", "SML")
    [red] = game.people
    assert offers_a_hint(red)
    form = soup(red.get(f"{game.url}hint/", htmx)).select_one("form.hint")
    assert "The stack falls to the right" in form.get_text()
    assert form.select_one(".reason")["data-reason"] == "missed-win"
    assert game.history() == []
    red.post(form["action"], **{field["name"]: field["value"] for field in form.select("input")})
    assert red.look()["winners"] == "1"


@pytest.mark.parametrize(
    ("roll", "house", "rival", "reason"),
    [
        ("TIP", "SML", "LMS", "All your moves give the same chance."),
        ("HOP", "L S M>", "S LM", "After the best move, you could win next turn with"),
    ],
)
def test_every_hint_says_why(table, roll, house, rival, reason):
    game = table(bots=["easy"])
    game.arrange(roll, house, "LMS", rival)
    assert reason in said(game.people[0].get(f"{game.url}hint/"))


@pytest.mark.parametrize("house", ["SML", "<L S M>"])
def test_with_more_players_it_is_called_an_estimate(table, house):
    game = table(players=3, bots=["easy", "easy"])
    game.arrange("TIP", house, "LMS", "LMS", "LMS")
    assert "estimate" in said(game.people[0].get(f"{game.url}hint/"))


@pytest.mark.parametrize("setup", [{}, {"players": 3, "bots": ["easy"]}, {"hotseat": "on"}])
def test_a_game_between_people_has_no_hints(table, setup):
    game = table(**setup)
    assert not offers_a_hint(game.mover)
    assert game.mover.get(f"{game.url}hint/").status_code == 403


def test_a_watcher_gets_none_and_nor_does_a_finished_or_waiting_game(table, person):
    game = table(bots=["easy"])
    [red] = game.people
    assert person().get(f"{game.url}hint/").status_code == 403
    red.resign()
    assert red.get(f"{game.url}hint/").status_code == 409
    assert red.get(f"{red.create()}hint/").status_code == 403


def test_a_hint_waits_for_a_missing_table(table, tmp_path, monkeypatch):
    game = table(bots=["easy"])
    monkeypatch.setenv("TREEHOUSE_DATA_DIR", str(tmp_path))
    link = soup(game.people[0].get(f"{game.url}hint/", htmx=True)).a
    assert "still working" in link.string
    assert link["hx-get"] == f"{game.url}hint/"
