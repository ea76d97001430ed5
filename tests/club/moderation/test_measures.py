import pytest

from games.club.models import StaffAct
from games.social.models.ratings import Rating
from tests.accounts.steps import sign_up, text
from tests.people import soup

NOTE = "Please read a note"


def logged():
    return list(StaffAct.objects.order_by("pk").values_list("act", "by_name", "why"))


def test_a_warning_is_shown_until_it_is_read_and_a_later_one_is_not_missed(rude, act):
    act(rude.player, "warn", why="<i>First</i>")
    assert all(NOTE in text(rude.get(path)) for path in ("/", "/lobby/", rude.game_url))
    page = rude.get("/me/notes/")
    assert "<i>First</i>" in text(page)
    act(rude.player, "warn", why="Second")
    rude.post("/me/notes/", up_to=soup(page).select_one("[name=up_to]")["value"])
    assert NOTE in text(rude.get("/"))
    rude.post("/me/notes/", up_to=rude.player.measures.first().pk)
    assert NOTE not in text(rude.get("/"))


def test_a_warning_can_be_taken_back_once(rude, act, undo):
    act(rude.player, "warn")
    number = rude.player.measures.get().pk
    undo(rude.player)
    assert NOTE not in text(rude.get("/"))
    assert act(rude.player, "undo", measure=number).status_code == 409
    assert logged() == [("warned", "Mod", "Be kind"), ("warning-undone", "Mod", "My mistake")]


@pytest.mark.parametrize("ending", ["time", "undo"])
def test_a_mute_stops_words_but_not_play(rude, act, undo, table, person, wait, ending):
    game = table(people=[rude, person("Blue")])
    act(rude.player, "mute", hours=1)
    assert act(rude.player, "mute", hours=24).status_code == 409
    refusal = rude.post(f"{game.url}chat/", text="Boo")
    assert (refusal.status_code, "have muted you" in text(refusal)) == (403, True)
    rude.create(name="Boo")
    assert set(rude.player.seats.values_list("name", flat=True)) == {"Stinker"}
    game.step()
    wait(minutes=61) if ending == "time" else undo(rude.player)
    assert rude.post(f"{game.url}chat/", text="Sorry").status_code == 302


def test_signing_up_escapes_no_mute(act, table):
    game = table()
    red = game.people[0]
    guest = red.player
    act(guest, "mute", hours=24)
    sign_up(red, "Fresh")
    assert red.post(f"{game.url}chat/", text="Boo").status_code == 403
    assert red.post("/accounts/username/", username="Boo").status_code == 403
    assert NOTE in text(red.get("/"))
    assert "has since signed up" in text(act(guest, "warn"))


def test_a_suspension_clears_the_lobby_and_leaderboard_until_it_is_lifted(rude, act, person):
    player, url = rude.player, rude.game_url
    to_watch = person("Blue").create(public="on")
    rude.join(to_watch)
    assert to_watch in person().get("/lobby/").text
    if player.user:
        Rating.objects.create(player=player, games=20)
    act(player, "suspend", why="Threats")
    assert act(player, "suspend").status_code == 409
    assert "Threats" in text(rude.get("/"))
    assert not any(each in person().get("/lobby/").text for each in (url, to_watch))
    assert person().look(url)["status"] == "finished"
    assert "Stinker" not in person().get("/leaderboard/").text
    act(player, "lift", why="Apologised")
    assert rude.create()
    assert ("Stinker" in person().get("/leaderboard/").text) == bool(player.user)
    assert logged() == [("suspended", "Mod", "Threats"), ("suspension-lifted", "Mod", "Apologised")]


def test_a_suspension_stops_mail(rude, act, table, person, subscribe, mail_after):
    blue = person("Blue")
    table(people=[rude, blue], clock=86400)
    subscribe(rude), subscribe(blue)
    act(rude.player, "suspend")
    letters = [letter for hours in (1, 20, 5, 1) for letter in mail_after(hours=hours)]
    assert {letter.to[0] for letter in letters} == {"blue@example.org"}


@pytest.mark.parametrize("kind", ["warn", "mute", "rename", "suspend"])
def test_staff_act_only_on_those_below_them_and_only_with_a_reason(act, moderator, owner, kind):
    for by, on in [(moderator, moderator), (moderator, owner), (owner, owner)]:
        assert act(on.player, kind, by=by, hours=1).status_code == 403
    for why in ("", " ", "x" * 501, "\0"):
        assert act(moderator.player, kind, by=owner, why=why, hours=1).status_code == 422
    assert logged() == []
    assert act(moderator.player, kind, by=owner, hours=1).status_code == 302
    assert len(logged()) == 1


def test_a_refused_form_keeps_its_words(act, rude):
    page = soup(act(rude.player, "mute", why="My long reason", hours=10**20))
    (kept,) = page.select("[name=why][value='My long reason']")
    assert kept.find_parent("details").has_attr("open")


def test_a_player_is_found_by_part_of_a_name_in_any_case(moderator, person):
    person("Żaneta 100%").create(), person("Zofia").create()
    for typed, count in [("żan", 1), ("%", 1), ("A", 2), ("nobody", 0)]:
        page = soup(moderator.client.get("/desk/players/", {"q": typed}))
        assert len(page.select("#players li")) == count, typed
    assert moderator.get(f"/desk/players/{10**25}/").status_code == 404
