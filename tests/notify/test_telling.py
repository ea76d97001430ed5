"""After a move: the next game, "Tell them", "Remind", and being asked about notices."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from games.notify.reminders import Reminders
from tests.api.programs import Program, refusal
from tests.people import soup

TIP = "TIP own L> M> S>"
ASKS = "Tell me when it is my turn"


def buttons(person, url):
    found = soup(person.get(url)).select("#meanwhile :is(a, button)")
    return [each.text.strip() + "!" * ("primary" in each.get("class", ())) for each in found]


def test_tell_is_the_main_button_once_the_other_is_not_there(table, person, wait):
    game = table("TIP")
    red, blue = game.people
    red.move(TIP, 0)
    assert buttons(red, game.url) == ["Tell Blue"]
    blue.post(f"{game.url}here/", here="off")
    assert buttons(red, game.url) == ["Tell Blue!", ASKS]
    blue.post(f"{game.url}here/", here="on")
    assert buttons(red, game.url) == ["Tell Blue"]
    wait(minutes=3)
    assert buttons(red, game.url) == buttons(red, f"{game.url}meanwhile/") == ["Tell Blue!", ASKS]
    assert buttons(blue, game.url) == buttons(person(), game.url) == []
    assert blue.get(f"{game.url}meanwhile/").status_code == 204
    table(people=[red, blue])
    assert buttons(red, game.url) == ["Next game (1)!", "Tell Blue"]


def test_a_move_shows_that_a_player_is_back(table):
    game = table()
    game.mover.post(f"{game.url}here/", here="off")
    game.step(2)
    assert buttons(game.people[1], game.url) == ["Tell Red"]


@pytest.mark.parametrize("terms", [{"clock": 60}, {"public": "on"}, {"hotseat": "on"}])
def test_there_is_nobody_to_tell_in_some_games(table, terms):
    game = table("TIP", **terms)
    game.step()
    assert soup(game.people[0].get(game.url)).select("#tell") == []
    assert game.people[0].get(f"{game.url}tell/")["Location"] == game.url


def test_pupils_are_not_asked_to_tell_each_other(table):
    game = table()
    Game.objects.update(in_tournament=True)  # With no clock, as only a class plays.
    pupil = game.people[0]
    pupil.resign()
    assert Program.acting_for(pupil).get(f"games/{game.id}/tell").json()["seats"] == []


def test_the_link_is_new_at_each_turn_and_previews_the_table(table, person):
    name = '<i>"Al"&'
    game = table("TIP", people=[person("Red"), person(name)])
    red = game.people[0]
    link = soup(red.move(TIP, 0, htmx=True)).select_one("#tell")
    text, url = f"{name}, it is your turn in Treehouse.", f"http://testserver{game.url}?turn=1"
    assert (link["data-text"], link["data-tell"]) == (text, url)
    assert soup(red.get(link["href"])).textarea.text == f"{text} {url}"
    told = Program.acting_for(red).get(f"games/{game.id}/tell").json()
    assert told == {"seats": [2], "text": text, "url": url, "may_remind": False}
    preview = soup(person().get(url))
    assert preview.select_one("[property='og:title']")["content"].startswith(f"{name} to move")
    assert preview.select_one("[property='og:image']")["content"].endswith("?turn=1")


def test_those_who_did_not_see_the_end_or_a_rematch_offer_can_be_told(table):
    game = table()
    red, blue = game.people
    red.resign()
    link = soup(red.get(game.url)).select_one(".end #tell")
    assert (link.text, link["data-text"][:10]) == ("Tell Blue", "Blue wins!")
    assert soup(blue.get(game.url)).select("#tell") == []
    rematch = red.post(f"{game.url}rematch/")["Location"]
    link = soup(red.get(rematch)).select_one(".invitation #tell")
    assert (link.text, link["data-tell"]) == ("Tell Blue", f"http://testserver{rematch}")


def test_a_move_makes_no_more_queries_when_the_other_is_away(table, wait):
    def queries(minutes):
        game = table("TIP")
        wait(minutes=minutes)
        with CaptureQueriesContext(connection) as made:
            answer = game.people[0].move(TIP, 0, htmx=True)
        return len(made), soup(answer).select_one("#meanwhile")["hx-trigger"]

    (live, later), (over_days, at_once) = queries(1), queries(600)
    assert (live, later, at_once) == (over_days, "load delay:120s", "load delay:0s")


def test_whoever_has_notices_on_is_not_asked(table, subscribe, wait):
    game = table()
    blue = game.people[1]
    subscribe(blue)
    wait(minutes=3)
    assert ASKS not in blue.look().text + blue.look(blue.create()).text
    blue.post("/me/notices/", mail="off")
    assert ASKS in blue.look().text
    assert ASKS in blue.look(game.url).text


def test_a_reminder_goes_where_it_can_and_once_a_day(table, person, subscribe, mail_after):
    game = table(players=3)
    red, blue, green = game.people
    program, path = Program.acting_for(blue), f"games/{game.id}/remind"
    mail_after(hours=1)
    assert "Remind" not in buttons(blue, game.url)
    assert refusal(program.post(path)) == (409, "unreachable")
    subscribe(red)
    assert [each.post(f"{game.url}remind/").status_code for each in (red, person())] == [409, 403]
    for _day in range(2):
        assert "Remind" in buttons(blue, game.url)
        assert "Reminder sent" in blue.post(f"{game.url}remind/", htmx=True).text
        [letter] = mail_after()
        assert "Reminder: It is your turn against Blue and Green" in letter.text
        assert mail_after(hours=23) == []
        assert "Remind" not in buttons(green, game.url)
        assert green.post(f"{game.url}remind/").status_code == 429
        assert mail_after(hours=1) == []
    red.post(f"{game.url}block/", seat=2)
    assert refusal(program.post(path)) == (409, "unreachable")


def test_lists_offer_remind_at_one_query_for_all_rows(table, person, subscribe, mail_after):
    red, blue = person("Red"), person("Blue")
    subscribe(red)

    def offers_and_queries():
        table(people=[red, blue])
        mail_after(hours=1)
        with CaptureQueriesContext(connection) as made:
            page = soup(blue.get("/games/"))
        return len(page.select("form.remind")), len(made)

    (one, queries), two = offers_and_queries(), offers_and_queries()
    assert (one, two) == (1, (2, queries))
    action = soup(blue.get("/")).select_one("form.remind")["action"]
    answer = blue.client.post(action, headers={"Referer": "http://testserver/"})
    assert (answer["Location"], len(soup(blue.get("/")).select("form.remind"))) == ("/", 1)


def test_a_reminder_is_not_offered_too_early_or_on_a_vacation(table, subscribe, mail_after):
    game = table(clock=3 * 86400)
    red, blue = game.people
    subscribe(red)
    assert not Reminders(blue.player).offered(game.game)
    mail_after(minutes=3)
    assert Reminders(blue.player).offered(game.game)
    red.post("/me/vacation/", days=3)
    mail_after(minutes=1)
    assert blue.post(f"{game.url}remind/").status_code == 409


def test_an_invitation_can_be_reminded_of_and_its_mail_has_the_terms(member, subscribe, mail_after):
    red, blue = member("red"), member("blue")
    subscribe(blue)
    url = red.post("/challenge/", rules="publisher", username="blue")["Location"]
    [invitation] = mail_after(hours=5)
    assert "Publisher’s rules" in invitation.text
    assert red.post(soup(red.get(url)).select_one("form.remind")["action"])["Location"] == url
    [reminder] = mail_after()
    assert "Reminder: red invites you to play" in reminder.text


def test_in_a_match_the_way_to_another_game_is_not_called_the_next_game(table):
    game = table("TIP", first_to=3)
    red = game.people[0]
    red.move(TIP, 0)
    table(people=game.people)
    assert buttons(red, game.url)[0] == "Other games (1)!"
