"""What must hold after every step. Each check works out its own answer from the stored rows."""

from collections import Counter, defaultdict
from datetime import timedelta
from io import StringIO

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db.models import Q
from django.test import Client

from games.circles import summaries
from games.models import Circle, Game, Leaving, Move, Player, Seat
from games.social.models.ratings import Rating, RatingChange
from games.tournaments.models import Pairing, Tournament
from games.web.models.claims import Claim

CHECKS = []
AN_HOUR = 3600
# No fast clock in this test is over five minutes.
SURELY_AWAY = timedelta(minutes=3)
SUSPENDED = Q(barred_at__isnull=False) | Q(user__is_active=False)


def always(check):
    CHECKS.append(check)
    return check


def games_of(game):
    """All the games of its match, or else itself."""
    return Game.objects.filter(match=game.match_id) if game.match_id else [game]


def seats_that_moved(game):
    moves = Move.objects.filter(game__in=games_of(game)).exclude(notation__in=Leaving.values)
    return set(moves.values_list("seat", flat=True))


def audit_is_clean(site):
    """It replays every game, so it runs only at the end of each story."""
    call_command("audit", stdout=StringIO())


@always
def nobody_is_put_on_a_fast_clock_unawares(site):
    fast = Game.objects.filter(status="playing", clock__lt=AN_HOUR).prefetch_related("seat_set")
    on_a_clock = [
        (game, seat.player_id)
        for game in fast
        for seat in game.seat_set.all()
        if seat.player_id and str(seat.number) not in game.departed.split()
    ]
    clocks = Counter(player for _game, player in set(on_a_clock))
    for game, player in on_a_clock:
        if game.number == 1 and game.pk not in site.begun_before and player != site.acting_player:
            assert clocks[player] == 1, f"{game} put player {player} on a second fast clock"
            is_away = game.started_at - site.last_seen[player] > SURELY_AWAY
            assert game.in_tournament or not is_away, f"{game} began while player {player} was away"


@always
def every_game_waits_for_someone_or_can_end(site):
    gone = set(Player.objects.filter(SUSPENDED | Q(name="")).values_list("pk", flat=True))
    for game in Game.objects.filter(status="playing"):
        assert game.waiting_for_id == game.seat(game.to_move).player_id is not None, game
        assert bool(game.deadline) == bool(game.clock), game
        if game.waiting_for_id in gone and game.people - gone:
            assert game.deadline, f"{game} waits for ever for someone who has gone"


@always
def a_rating_is_the_sum_of_its_changes(site):
    changes = list(RatingChange.objects.select_related("seat"))
    for rating in Rating.objects.all():
        own = [each.after - each.before for each in changes if each.seat.player_id == rating.pk]
        assert (rating.points, rating.games) == (1500 + sum(own), len(own))


@always
def each_change_of_rating_was_played_for_and_stands(site):
    for game in Game.objects.filter(seat__in=RatingChange.objects.values("seat")).distinct():
        assert game.rated, f"{game} is unrated"
        assert (game.match or game).winners, f"{game} has no winner"
        assert len(seats_that_moved(game)) == game.players, f"someone never moved in {game}"
        decided_first = Pairing.objects.filter(
            game__in=games_of(game), decided_at__lt=game.finished_at
        )
        assert not decided_first, f"{game} was rated after its pairing was decided"


@always
def a_decided_pairing_has_no_game_in_play(site):
    for pairing in Pairing.objects.exclude(outcome="").exclude(game=None).select_related("game"):
        assert all(game.finished for game in games_of(pairing.game)), f"{pairing} is still played"


@always
def points_and_skill_go_to_those_who_came(site):
    for pairing in Pairing.objects.exclude(outcome="").exclude(game=None).select_related("game"):
        moved = seats_that_moved(pairing.game)
        assert moved or pairing.skill is None, f"{pairing} has skill, but no move"
        if pairing.outcome == "no-show" and pairing.winning_seat not in (None, *moved):
            winner = pairing.game.seat(pairing.winning_seat).player_id
            assert site.last_seen[winner] >= pairing.game.started_at, f"nobody came to {pairing}"


@always
def standings_equal_a_recount(site):
    for tournament in Tournament.objects.filter(round__gt=0):
        shown = site.program.get(f"tournaments/{tournament.public_id}").json()
        late = tournament.entrants.filter(late=True).values_list("number", flat=True)
        points = Counter(dict.fromkeys(late, 0.5 * tournament.is_swiss))
        counted = []
        for pairing in shown["pairings"]:
            entrants, winner = pairing["entrants"], pairing["winner"]
            if len(entrants) == 1:
                points[entrants[0]] += tournament.is_swiss
            elif pairing["outcome"]:
                points[winner] += 1
                points.update(dict.fromkeys(entrants, 0.5 * (pairing["outcome"] == "drawn")))
                both_ways = [entrants, entrants[::-1]]
                counted += [each for each in both_ways if tournament.is_swiss or each[0] == winner]
        for row in shown["standings"]:
            opponents = sum(points[other] for own, other in counted if own == row["entrant"])
            assert row["points"] == points[row["entrant"]], row
            assert row["opponents_points"] == opponents, f"{row}: the opponents have {opponents}"
        in_order = [row["points"] for row in shown["standings"] if row["presence"] != "removed"]
        assert in_order == sorted(in_order, reverse=True)
        assert not in_order or shown["standings"][0]["rank"] == 1


@always
def a_circle_has_just_the_games_of_its_people_and_their_score(site):
    games, wins, chose = defaultdict(set), defaultdict(Counter), set()
    for game in Game.objects.select_related("match").prefetch_related("seat_set"):
        seats = {seat.number: seat.player_id for seat in game.seat_set.all()}
        people = frozenset(filter(None, seats.values()))
        if len(seats) == game.players:
            games[people].add(game.pk)
        if game.number == 1:
            wins[people].update(seats[number] for number in (game.match or game).winning_seats)
        if game.rematch_of_id and game.started_at and len(people) > 1:
            chose.add(people)
    for circle in Circle.objects.filter(joined_to=None):
        members = [member.player for member in circle.members.select_related("player")]
        people = frozenset(player.pk for player in members)
        assert len(people) > 1, circle
        assert set(circle.games.values_list("pk", flat=True)) == games.pop(people), circle
        chose.discard(people)
        if site.acting_player in people:
            shown = summaries.summary_of(circle, site.actor.player)
            assert all(side.wins == wins[people][side.seat.player_id] for side in shown.sides)
    assert not chose, "people who played again have no circle"


@always
def games_change_hands_only_with_a_yes(site):
    holders = dict(Seat.objects.values_list("pk", "player"))
    if any(holders.get(seat, was) != was for seat, was in site.holders_before.items()):
        assert site.actor, "games changed hands with nobody there"
        answers = site.actor.answers
        assert any(each.startswith("Yes") and "games" in each for each in answers), answers


@always
def a_strange_browser_sits_only_where_a_friend_let_it_in(site):
    phone = site.actor
    if phone not in site.phones or site.is_closed:
        return
    claim = Claim.objects.filter(public_id=site.phones[phone], ended_at=None).first()
    # Opening a game that waits would say that the guest is there.
    begun = Game.objects.exclude(started_at=None).order_by("-pk")
    for game in {*begun[:4], *begun.filter(claims=claim or 0)}:
        phone.open(game.url)
        if number := phone.page.select_one("#table")["data-you"]:
            assert claim, f"{phone} sits at {game} with no yes"
            assert game.seat(int(number)).player == claim.guest
            assert claim.answered_by_id in game.people == claim.game.people
            assert (game.rated, game.in_tournament) == (False, False)


@always
def the_site_has_an_owner_and_is_closed_until_it_is_opened(site):
    assert (Client().get("/rules/").status_code == 302) == site.is_closed
    assert User.objects.filter(is_superuser=True, is_staff=True, is_active=True), "no owner is left"


@always
def menu_list_and_tables_agree_on_whose_turn_it_is(site):
    """For whoever has just acted: opening a page for anyone else would say that they are there."""
    visitor = site.actor
    player = visitor and visitor.player
    if not player or Player.objects.filter(SUSPENDED, pk=player.pk):
        return
    if site.is_closed and player.is_guest:
        return
    visitor.open("/games/", result="current")
    in_menu = int(visitor.page.select_one("#waiting b").text)
    marked = visitor.page.select("a:has(.tag.yours)")
    in_list = {link["href"] for link in marked}
    at_tables = set()
    for game in Game.objects.filter(seat__player=player, status="playing").distinct():
        visitor.open(game.url)
        if visitor.page.select_one("#table button[name=move]"):
            at_tables.add(game.url)
    invited = Game.objects.filter(seat__player=player, seat__taken=False, status="waiting")
    # The rest of the list is games that a friend has let this browser into.
    own = {game.url for game in Game.objects.filter(seat__player=player)}
    assert in_list & own == at_tables | {game.url for game in invited}
    assert in_menu == len(in_list), f"the menu says {in_menu}, and the list {len(in_list)}"


@always
def a_class_has_no_clock_and_no_chat(site):
    for pairing in Pairing.objects.filter(tournament__classroom=True).exclude(game=None):
        assert all(game.chat_closed and not game.clock for game in games_of(pairing.game))
