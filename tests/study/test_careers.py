"""The running totals behind a profile, and what the profile makes of them."""

from collections import defaultdict
from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import play
from games.play.players import erase, merge
from games.reasons import reason
from games.solver import solved_table
from games.study import careers, profile, strengths
from games.study.models import Career, UncountedSeat
from games.study.performances import work_out_due
from games.study.stored import review_of
from tests.people import soup
from tests.study.reading import text


def run_worker():
    work_out_due()
    careers.count_due()


def beat(table, person, bot):
    table("TIP", people=[person], bots=[bot]).arrange("TIP", "L> M> S>", "LMS", "SML")
    person.move("TIP own L> M> S>", turn=0)


def miss_a_win(table, person):
    game = table("TIP", people=[person, type(person)("Blue")])
    game.arrange("TIP", "L> M> S>", "LMS", "SML")
    person.move("TIP own <S <M <L", turn=0)
    person.resign()


def page_of(person, path="/me/profile/"):
    return soup(person.get(path))


def test_the_totals_are_those_of_the_reviews(table, person):
    red, turns = person(), []
    for seed in range(3):
        game = table(people=[red, person("Blue")]).play_out(seed)
        review = review_of(solved_table(game.rules), game, game.moves_between(0, game.turn))
        turns += [turn for turn in review.turns if turn.entry.seat == 1]
        run_worker()
    totals = Career.objects.get(player=red.player).totals
    assert (totals["reviewed"], totals["error"]) == (3, pytest.approx(sum(t.error for t in turns)))
    for each in strengths.faces(careers.totals_of(red.player)).all:
        own = [turn for turn in turns if turn.entry.roll == each.face]
        assert each.accuracy == pytest.approx(
            1 - sum(turn.error for turn in own) / sum(turn.stake for turn in own)
        )
    kinds = strengths.mistakes(careers.totals_of(red.player))
    costs = [sum(turn.error for turn in turns if reason(turn) == kind.reason) for kind in kinds]
    assert costs == sorted(costs, reverse=True)
    assert [kind.share for kind in kinds] == pytest.approx([cost / sum(costs) for cost in costs])
    assert sum(kind.times for kind in kinds) == sum(bool(reason(turn)) for turn in turns) > 0


def test_the_ladder_counts_games_one_against_one_before_and_after_the_worker(table, person):
    red = person()
    for bot in ("easy", "easy", "easy", "medium"):
        beat(table, red, bot)
    for bots in (["medium"], ["perfect", "perfect"]):
        table(people=[red], players=1 + len(bots), bots=bots)
        red.resign()
    for _ in range(2):
        rungs = page_of(red).select("#ladder li")
        assert [(text(rung.small), rung["class"]) for rung in rungs] == [
            ("Not played yet", []),
            ("Won 1, lost 1", ["next"]),
            ("Won 3, lost 0", ["climbed"]),
        ]
        run_worker()
    assert not UncountedSeat.objects.exists()

    form = page_of(red).select_one("#ladder form")
    fields = {each["name"]: each.get("value", "") for each in form.select("input, .primary")}
    started = red.post(form["action"], **fields)["Location"]
    assert "Medium computer" in red.look(started).text


def test_the_end_card_counts_the_wins_and_then_leads_up_the_ladder(table, person):
    red, seen = person(), []
    for _ in range(3):
        beat(table, red, "easy")
        card = red.look().element.select_one(".end")
        [line] = card.select(".score")
        seen.append((text(line), bool(card.select(".next #next-rung"))))
    assert seen == [
        ("2 more wins to the next level", False),
        ("1 more win to the next level", False),
        ("Won 3, lost 0", True),
    ]
    form = card.select_one(".next form")
    fields = {each["name"]: each.get("value", "") for each in form.select("[name]")}
    assert "Medium computer" in red.look(red.post(form["action"], **fields)["Location"]).text


@pytest.mark.parametrize(
    ("wins", "bot"), [({}, "easy"), ({"medium.won": 3}, "perfect"), ({"perfect.won": 3}, None)]
)
def test_the_next_rung_is_above_the_highest_that_is_climbed(wins, bot):
    rung = strengths.ladder(defaultdict(int, wins)).next
    assert (rung and rung.bot) == bot


def test_after_five_games_the_weakest_face_and_costliest_mistake_lead_to_training(
    table, member, person
):
    ann = member("ann")
    for times in range(1, 6):
        miss_a_win(table, ann)
        run_worker()
        page = page_of(ann)
        assert len(page.select("#accuracy, #luck, #faces, #mistakes, .trend")) == 5 * (times == 5)
        assert bool(page.select("#games-to-go")) == (times < 5)
    links = [link["href"] for link in page.select("main a[href^='/puzzles/?']")]
    assert links == ["/puzzles/?face=TIP", "/puzzles/?mistake=missed-win"]
    assert [each.text for each in page.select("#faces li > b")] == ["0%", *"–––––"]
    assert text(page.select_one("#mistakes li")) == "Missing a win (5 times) 100%"
    public = page_of(person(), "/players/ann/")
    assert text(public.select_one("#faces [data-face=TIP] > b")) == "0%"
    assert not public.select("#mistakes, main a[href^='/puzzles/?'], #ladder button")


@pytest.mark.parametrize("kind", strengths.Reason)
def test_every_kind_of_mistake_has_words_and_puzzles(person, kind):
    [found] = strengths.mistakes(defaultdict(int, {f"{kind}.cost": 1, f"{kind}.mistakes": 1}))
    assert found.name != found.advice
    assert person().client.get(f"/puzzles/?mistake={kind}", follow=True).status_code == 200


@pytest.mark.parametrize(("moves", "forced"), [(0, False), (1, False), (2, True)])
def test_a_game_given_up_at_once_or_with_no_choice_says_nothing_of_skill(table, moves, forced):
    game = table("HOP HOP")
    for _ in range(moves):
        if forced:
            game.arrange("TIP", "SML", "LMS", "LMS")  # Left and right are equally good.
        game.step()
    game.people[0].resign()
    run_worker()
    for each in game.people:
        assert not soup(each.get(f"{game.url}review/")).select("#who-played-better")


def test_a_profile_reads_no_game_beyond_the_recent_ones(table, person, monkeypatch):
    red = person()
    for _ in range(3):
        beat(table, red, "easy")
    run_worker()
    monkeypatch.setattr(profile, "RECENT_GAMES", 2)
    with CaptureQueriesContext(connection) as queries:
        page = page_of(red)
    assert (len(page.select("#latest li")), text(page.select_one("td.number"))) == (2, "3")
    # Only the last move of each listed game, which says how it ended.
    [of_moves] = [query["sql"] for query in queries if "games_move" in query["sql"]]
    assert of_moves.count('"game_id" = ') == of_moves.count('"turn" = ') == 2


def test_a_guests_totals_join_the_accounts_even_in_the_middle_of_a_batch(table, person, member):
    guest, ann = person(), member("ann")
    for who in (guest, ann):
        beat(table, who, "easy")
    run_worker()
    beat(table, guest, "easy")
    work_out_due()
    player, store = guest.player, careers._store

    def sign_up_and_store(*batch):
        merge(player, ann.player)
        store(*batch)

    with mock.patch.object(careers, "_store", sign_up_and_store):
        careers.count_due()
    run_worker()
    assert Career.objects.get().totals["easy.won"] == 3


def test_two_workers_count_a_game_once(missed_win):
    work_out_due()
    store = careers._store
    with mock.patch.object(careers, "_store", lambda *batch: (store(*batch), store(*batch))):
        careers.count_due()
    totals = careers.totals_of(missed_win.people[0].player)
    assert (totals["people.won"], totals["missed-win.mistakes"]) == (1, 1)


def test_a_game_that_fails_holds_up_no_other_and_is_tried_later(missed_win):
    work_out_due()
    failing = mock.patch.object(careers, "_choices", side_effect=[ValueError("bad"), {}])
    with failing, pytest.raises(ValueError, match="bad"):
        careers.count_due()
    assert (Career.objects.count(), careers.count_due()) == (1, 0)
    assert careers.due(timezone.now() + timedelta(hours=1)).count() == 1


def test_a_deleted_account_leaves_no_totals_though_its_game_ends_later(table, member, person):
    ann, blue = member("ann"), person("Blue")
    beat(table, ann, "easy")
    run_worker()
    game = table(players=3, people=[ann, blue, person("Green")])
    player = ann.player
    erase(player)
    play.resign(game.id, blue.player)
    run_worker()
    assert Career.objects.count() == 2
    assert not Career.objects.filter(player=player).exists()
