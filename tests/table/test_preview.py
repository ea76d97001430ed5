from urllib.parse import urlsplit

from games.drawing.picture import table_png
from games.table.views.preview import PREVIEWS
from games.web.limits import Limit
from tests.people import soup


def preview(visitor, url):
    address = soup(visitor.get(url)).select_one("[property='og:image']")["content"]
    return address, visitor.get(urlsplit(address).path)


def test_a_links_picture_is_its_table_and_a_move_gives_it_a_new_address(table, person):
    game = table()
    first_address, first = preview(person(), game.url)
    game.step()
    address, response = preview(person(), game.url)
    position = game.game.position
    assert (response["Content-Type"], dict(response.cookies)) == ("image/png", {})
    assert response.content == table_png(position.house, position.trios) != first.content
    assert address != first_address


def test_a_game_that_has_not_begun_has_a_picture_and_an_unknown_one_has_none(person):
    assert person().get(person().create(players=4) + "preview.png").content[:4] == b"\x89PNG"
    assert person().get("/games/aaaaaaaaaaaa/preview.png").status_code == 404


def test_one_address_cannot_ask_for_pictures_without_end(person, settings, monkeypatch):
    url, settings.RATE_LIMITS = person().create() + "preview.png", True
    monkeypatch.setattr("games.table.views.preview.PREVIEWS", Limit("previews", 1, PREVIEWS.per))
    assert [person().get(url).status_code for _ in range(2)] == [200, 429]
