from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from django.template import Context, Template

from games.drawing import art, labels
from games.rules import Face


class Sitter(SimpleNamespace):
    def __str__(self):
        return self.name


def rendered(source, **context):
    return BeautifulSoup(Template(source).render(Context(context)), "html.parser")


@pytest.mark.parametrize("face", Face)
def test_each_side_of_the_die_has_a_picture_and_a_word(face):
    die = BeautifulSoup(labels.die(face), "html.parser")
    assert die.get_text() == face.title()
    assert BeautifulSoup(art.sprite(), "html.parser").select(die.use["href"] + " path")


def test_an_account_has_its_link_and_rating():
    who = Sitter(name="red", profile_url="/players/red/", rating_text="1500", is_guest=False)
    name = rendered("{% player_name who %}", who=who)
    assert (name.a["href"], name.a.bdi.text, name.small.text) == ("/players/red/", "red", "1500")
    assert rendered("{% player_name who link=False %}", who=who).a is None


def test_a_guest_is_marked_and_their_name_stays_text():
    name = rendered("{% player_name who %}", who=Sitter(name="<i>Red</i>", is_guest=True))
    assert (name.bdi.text, name.small.text, name.i) == ("<i>Red</i>", "guest", None)
