from dataclasses import replace

import pytest
from django.template.loader import render_to_string

from games.exports.views.dice import TURNS_A_PAGE
from games.models import Game
from games.record import Departure, Entry, verify
from tests.exports.test_records import download, paste
from tests.people import soup
from tests.record.examples import CLEAN, TYPED, one, played

NOT_PROVED = "It does not prove who played"


def comparison(visitor, url):
    notice = soup(visitor.get(f"{url}dice/")).select_one("#comparison")
    return " ".join(notice.get_text().split()), notice.a and notice.a["href"]


def label(url):
    game = Game.objects.find(url.split("/")[2])
    return render_to_string("exports/_provenance.html", {"game": game})


@pytest.fixture
def lost(table):
    """Red resigns at the third turn."""
    game = table()
    game.step(2)
    game.people[0].resign()
    return game


def test_a_long_games_rolls_come_in_pages_that_each_carry_them_all(person):
    record, red = played(3, leaving=0, endless=True), person()
    url = paste(red, str(record))["Location"]
    response = red.get(f"{url}dice/?page=50")
    assert len(response.content) < 60_000
    page = soup(response)
    shown = [row["data-rolls"] for row in page.select("[data-rolls]")]
    assert shown == [" ".join(entry.rolls) for entry in record.entries[-TURNS_A_PAGE:]]
    every = ["".join(roll[0] for roll in entry.rolls) for entry in record.entries]
    assert page.select_one("#check")["data-all-rolls"].split() == every
    assert red.get(f"{url}dice/?page=51").status_code == 404


def test_a_loss_rewritten_as_a_win_is_shown_to_differ(lost):
    red = lost.people[0]
    true = one(download(red, lost.url))
    forged = replace(
        true, winners=(1,), entries=(*true.entries[:2], Entry(2, (), Departure.RESIGN))
    )
    verify(forged)
    url = paste(red, str(forged))["Location"]
    assert "Red and Blue differs from the game that was played on this site" in red.get(url).text
    text, link = comparison(red, url)
    assert "The moves differ from turn 3. That game had a different result." in text
    assert (NOT_PROVED in text, "names differ" in text, link) == (True, False, lost.url)
    assert "differs from the game played here" in label(url)


def test_swapping_the_names_is_shown_too(lost):
    red = lost.people[0]
    forged = replace(one(download(red, lost.url)), players=("Blue", "Red"))
    text, _link = comparison(red, paste(red, str(forged))["Location"])
    assert ("names differ" in text, "moves differ" in text) == (True, False)


def test_a_true_record_is_confirmed_but_a_private_games_link_stays_with_its_players(lost, person):
    stranger = person()
    url = paste(stranger, download(stranger, lost.url))["Location"]
    assert "the same players and moves" in comparison(stranger, url)[0]
    assert "the same as the game played here" in label(url)
    assert all(lost.id not in stranger.get(url + page).text for page in ("", "dice/"))
    assert comparison(lost.people[1], url)[1] == lost.url
    Game.objects.filter(public_id=lost.id).update(public=True)
    assert comparison(stranger, url)[1] == lost.url


def test_neither_another_import_nor_a_game_in_play_is_compared(table, person):
    red = person()
    table()
    Game.objects.update(secret=one(CLEAN).secret.hex(), public=True)
    paste(red, CLEAN)
    url = paste(red, CLEAN)["Location"]
    text, link = comparison(red, url)
    assert ("No such game was finished" in text, NOT_PROVED in text, link) == (True, True, None)
    assert "moves and names are not proved" in label(url)
    assert "dice unverified" in label(paste(red, TYPED)["Location"])


def test_no_break_spaces_in_a_name_make_no_difference(table, person):
    game = table(people=[person("Red Fox"), person("Blue")])
    red = game.people[0]
    red.resign()
    record = one(download(red, game.url))
    mailed = str(record).replace(" ", "\N{NO-BREAK SPACE}")
    assert "the same players and moves" in comparison(red, paste(red, mailed)["Location"])[0]
