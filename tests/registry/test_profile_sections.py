import pytest

from games.registry import profile_sections
from tests.people import soup


@pytest.fixture(autouse=True)
def no_other_sections(monkeypatch):
    monkeypatch.setattr(profile_sections, "SECTIONS", {})


def test_sections_come_in_order_and_know_who_is_reading(member, person):
    @profile_sections.register("web/_refusal.html", order=2)
    def only_for_the_owner(player, own):
        return {"refusal": f"Only for {player}"} if own else None

    @profile_sections.register("study/_estimates.html", order=1)
    def for_everyone(player, own):
        return {}

    def shown_to(reader):
        return soup(reader.get("/players/ann/")).select_one("#sections").get_text()

    own, public = shown_to(member("ann")), shown_to(person())
    assert own.index("estimates") < own.index("Only for ann")
    assert ("estimates" in public, "Only for" in public) == (True, False)


def test_a_template_is_registered_once():
    profile_sections.register("a.html", order=1)(lambda player, own: {})
    with pytest.raises(ValueError, match="already a section"):
        profile_sections.register("a.html", order=2)(lambda player, own: {})
