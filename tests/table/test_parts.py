import re

import pytest
from django.utils import translation
from django.utils.safestring import SafeString

from games.models import Player
from games.table.parts import Blank, part


def test_a_part_is_kept_apart_by_language():
    with translation.override("pl"):
        polish = part("table/_dice.html", roll="HOP")
    assert "Skocz" in polish
    assert "Hop" in part("table/_dice.html", roll="HOP")


def test_text_is_escaped_even_if_the_same_was_once_given_as_markup():
    assert "<i>" in part("table/_prompt.html", headline=SafeString("<i>"))
    assert "&lt;i&gt;" in part("table/_prompt.html", headline="<i>")


def test_each_game_gets_its_own_address_in_a_shared_part():
    for url in ("/games/one/", "/games/two/"):
        assert f'hx-get="{url}table/"' in part("table/_live.html", url=Blank(url))


def test_a_blank_is_escaped_unless_it_is_markup():
    markup = part("table/_prompt.html", headline=Blank('<i>"{0}'), detail=Blank(SafeString("<b>")))
    assert "&lt;i&gt;&quot;{0}</h2>" in markup
    assert "<b></p>" in markup


def test_no_two_browsers_share_a_form_token(person):
    pages = (person().get("/rules/").text for _ in range(2))
    one, other = (
        re.findall(r'name="csrfmiddlewaretoken" value="(\w{64})"', page) for page in pages
    )
    assert one
    assert not set(one) & set(other)


def test_a_part_refuses_a_model():
    with pytest.raises(TypeError, match="was given a model"):
        part("table/_prompt.html", headline=Player(pk=1))
