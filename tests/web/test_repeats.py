"""How a repeated form or call is recognised. test_every_post.py tries each route."""

from dataclasses import replace
from unittest import mock

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games import play
from games.models import Game
from games.web import limits
from games.web.models.receipts import Receipt
from games.web.repeats import forms, receipts
from games.worker.tidying import tidy
from tests.accounts.steps import PASSWORD, log_in, sign_up
from tests.api.programs import Program, refusal
from tests.races import at_once
from tests.record.examples import CLEAN, TYPED
from tests.web.forms import Form, outcome

GAME = {"players": 2, "rules": "basic"}


class Killed(BaseException):
    """Nothing catches it, so no code runs after it, as when the process is killed."""


def new_game(person, **fields):
    return Form(person, "/games/new/", name="Red", **GAME, **fields)


def signing_up(person):
    return Form(person, "/accounts/signup/", username="ada", password1=PASSWORD, password2=PASSWORD)


@pytest.mark.django_db(transaction=True)
def test_taps_at_the_same_instant_make_one_account_and_all_get_into_it(person):
    red = person()
    game = red.create()
    form = signing_up(red)
    answers = at_once(*[form.send_and_lose_answer] * 3)
    assert [outcome(each) for each in answers] == [outcome(answers[0])] * 3
    red.client.cookies.update(answers[-1].cookies)
    assert (red.player.user, red.look(game)["you"]) == (User.objects.get(), "1")


def test_a_second_tap_that_already_has_the_first_answers_cookies_lands_there_too(person):
    form = signing_up(person())
    assert form.send()["Location"] == form.send()["Location"] == "/"


def test_a_new_page_or_other_fields_make_a_new_request(person):
    red = person()
    first = new_game(red)
    first.send()
    new_game(red).send()
    first.fields["players"] = 3
    first.send()
    assert Game.objects.count() == 3


def test_a_nonce_that_a_script_made_anew_does_not_make_a_new_request(person):
    form = new_game(person(), nonce="a")
    form.send_and_lose_answer()
    form.fields["nonce"] = "b"
    form.send()
    assert Game.objects.count() == 1


def test_files_are_told_apart_by_their_content(person):
    form = Form(person(), "/games/import/")
    for text in (CLEAN, CLEAN, TYPED):
        form.fields["file"] = SimpleUploadedFile("game.txt", text.encode())
        assert form.send().status_code == 302
    assert Game.objects.count() == 2


def test_a_form_without_its_hidden_field_acts_each_time(person):
    form = new_game(person())
    del form.fields["once"]
    assert form.send()["Location"] != form.send()["Location"]


def test_a_refusal_is_not_kept_as_its_cause_may_pass(person):
    red = person()
    red.post("/me/vacation/", days=1)
    form = Form(red, "/me/vacation/", days=2)
    assert form.send().status_code == 409
    red.post("/me/vacation/end/")
    assert form.send().status_code == 302


def test_another_browser_is_not_given_the_answer(person):
    sign_up(person(), "ada")
    form, victim = Form(person(), "/accounts/login/", login="ada", password=PASSWORD), person()
    assert form.send_and_lose_answer().cookies["sessionid"].value
    victim.get("/")
    answer = form.send_and_lose_answer(victim.client.cookies)
    assert (answer.status_code, "sessionid" in answer.cookies) == (403, False)


def test_an_old_form_does_not_bring_back_who_the_browser_was(person):
    red = person()
    form = new_game(red)
    form.send()
    log_in(red, sign_up(person(), "ada").player.name)
    assert "guest" not in form.send().cookies


def test_the_database_does_not_give_away_what_an_answer_held(person):
    session = signing_up(person()).send().cookies["sessionid"].value
    stored = bytes(Receipt.objects.get().answer)
    assert len(stored) > 500
    assert not [secret for secret in (session, PASSWORD) if secret.encode() in stored]


def test_a_repeat_that_outwaits_the_first_is_told_so_in_its_language(person, monkeypatch):
    form = new_game(person())
    with mock.patch.object(play, "create", side_effect=Killed), pytest.raises(Killed):
        form.send()
    monkeypatch.setattr(forms, "WAIT_SECONDS", 0)
    answer = form.send(headers={"Accept-Language": "pl"})
    assert (answer.status_code, "jeszcze trwa" in answer.text) == (409, True)


def test_after_a_crash_a_form_is_not_silently_done_twice(person, wait):
    form = new_game(person())
    with mock.patch.object(receipts.ReceiptKey, "store", side_effect=Killed), pytest.raises(Killed):
        form.send()
    wait(minutes=2)
    told = form.send()
    assert (told.status_code, "interrupted" in told.text, Game.objects.count()) == (409, True, 1)
    assert form.send().status_code == 302


def test_a_body_that_cannot_be_parsed_is_a_400(person):
    answer = person().client.post("/games/new/", b"x", content_type="multipart/form-data")
    assert answer.status_code == 400


def test_a_form_sent_to_the_api_is_still_refused_in_json(person):
    red = person()
    red.get("/")
    assert refusal(red.post("/api/v1/guests", name="Red", once="1")) == (400, "bad-request")


def test_a_key_gets_the_first_answer_however_the_json_is_ordered(db):
    program = Program.guest()
    first = program.post_with_key("k", "games", **GAME)
    program.post(f"games/{first.json()['id']}/cancel")
    assert (
        program.post_with_key("k", "games", **dict(reversed(GAME.items()))).content == first.content
    )
    assert Game.objects.count() == 1


def test_a_key_with_another_call_or_body_is_refused_and_keeps_its_first_answer(db):
    program, terms = Program.guest(), GAME | {"hotseat": True}
    first = program.post_with_key("k", "games", **terms)
    game = first.json()
    moves, move = f"games/{game['id']}/moves", {"move": game["legal_moves"][0], "turn": 0}
    for path, body in [("games", GAME), (moves, move), (moves, terms)]:
        assert refusal(program.post_with_key("k", path, **body)) == (422, "key-reused")
    assert Game.objects.get().turn == 0
    assert program.post_with_key("k", "games", **terms).content == first.content
    assert program.post_with_key("new", moves, **move).json()["turn"] == 1


def test_a_used_once_with_other_fields_or_another_address_is_a_new_request(table):
    game = table()
    red = game.people[0]
    red.get("/")  # For the CSRF cookie.
    for text in ("Hello", "Hello", "Bye"):
        red.post(f"{game.url}chat/", text=text, once="1")
    assert [message.text for message in game.game.messages.order_by("pk")] == ["Hello", "Bye"]
    red.post(f"{game.url}resign/", text="Bye", once="1")
    assert game.game.finished


def test_a_key_belongs_to_its_player_and_not_to_one_token(member):
    ada = member("ada")
    programs = Program.acting_for(ada), Program.acting_for(ada), Program.guest()
    one, same, other = (p.post_with_key("k", "games", **GAME).json()["id"] for p in programs)
    assert one == same != other
    assert refusal(Program("false").post_with_key("k", "games", **GAME)) == (401, "unauthorized")


def test_a_key_lasts_a_day(db, wait):
    program = Program.guest()
    for hours, games in [(0, 1), (23, 1), (2, 2)]:
        wait(hours=hours)
        program.post_with_key("k", "games", **GAME)
        assert Game.objects.count() == games
    wait(hours=25)
    tidy(timezone.now())
    assert not Receipt.objects.exists()


def test_a_refusal_is_a_first_answer_but_a_request_to_try_later_is_not(db):
    program = Program.guest()
    assert refusal(program.post_with_key("a", "games")) == (422, "bad-field")
    assert refusal(program.post_with_key("a", "games", **GAME)) == (422, "key-reused")
    with mock.patch("games.web.limits.NEW_GAMES", replace(limits.NEW_GAMES, times=0)):
        assert program.post_with_key("b", "games", **GAME).status_code == 429
    assert program.post_with_key("b", "games", **GAME).status_code == 200


def test_a_key_that_is_too_long_is_refused(db):
    assert refusal(Program.guest().post_with_key("k" * 256, "games", **GAME)) == (422, "bad-field")
    assert not Game.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_calls_at_the_same_instant_make_one_game():
    token = Program.guest().token
    answers = at_once(*[lambda: Program(token).post_with_key("k", "games", **GAME).json()] * 4)
    assert {each["id"] for each in answers} == {Game.objects.get().public_id}


@pytest.mark.django_db(transaction=True)
def test_a_crash_leaves_a_call_undone_so_that_its_repeat_does_it():
    program = Program.guest()
    with mock.patch.object(receipts.ReceiptKey, "store", side_effect=Killed), pytest.raises(Killed):
        program.post_with_key("k", "games", **GAME)
    assert program.post_with_key("k", "games", **GAME).json()["id"] == Game.objects.get().public_id
