import pytest
from django.db.models.functions import Now
from django.utils import timezone

from games.models import Game, Player, Seat
from games.models._prepared import Prepared


def test_a_prepared_query_gives_what_its_queryset_would(db):
    by_name = Prepared(lambda name: Player.objects.filter(name=name))
    for name in ("Red", "' OR 1=1 --", "100%"):
        Player.objects.create(name=name)
        (found,) = by_name(name)
        expected = Player.objects.values().get(name=name)
        assert {field: getattr(found, field) for field in expected} == expected
    assert by_name("name") == []


def test_a_constant_is_never_taken_for_an_argument(table):
    table(), table()
    first_seat = Prepared(lambda pk: Seat.objects.filter(game=pk, number=1))
    with pytest.raises(ValueError, match="would freeze"):
        first_seat(Game.objects.latest("pk").pk)

    seat = Prepared(lambda pk, number: Seat.objects.filter(game=pk, number=number))
    for expected in Seat.objects.all():
        assert seat(expected.game_id, expected.number) == [expected]


@pytest.mark.parametrize(
    "before_now",
    [
        lambda: {"created_at__lt": timezone.now()},
        lambda: {"created_at__date__lte": timezone.localdate()},
        lambda: {"created_at__month__lte": timezone.now().month},
    ],
)
def test_a_time_cannot_be_frozen(db, before_now):
    query = Prepared(lambda pk: Player.objects.filter(pk=pk, **before_now()))
    with pytest.raises(ValueError, match="would freeze"):
        query(1)


def test_the_time_can_come_from_the_database(db):
    player = Player.objects.create(created_at="2020-01-01T00:00Z")
    query = Prepared(lambda pk: Player.objects.filter(pk=pk, created_at__lt=Now()))
    assert query(player.pk) == [player]
