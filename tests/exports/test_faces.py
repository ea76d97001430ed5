from collections import Counter

from games.exports import faces
from games.play import archive
from tests.people import soup


def shown(response, tally):
    rows = soup(response).select(f"#{tally} tbody tr")
    counts = {row.th.get_text().upper(): int(row.select_one("td b").string) for row in rows}
    return {face: count for face, count in counts.items() if count}


def test_the_counts_are_those_of_the_finished_records(person, table):
    red, blue = person("Red"), person("Blue")
    finished = [
        table("TIP HOP", people=[red, blue]).play_out(),
        table("DIG DIG DIG", people=[blue, red]).play_out(),
        table("AIM", hotseat="on", people=[red]).play_out(),
    ]
    table(people=[red, blue]).step(3)
    reds, everyone = Counter(), Counter()
    for game in finished:
        for entry in archive.record_of(game, game.moves.all()).entries:
            everyone.update(entry.rolls)
            if game.seat(entry.seat).player == red.player:
                reds.update(entry.rolls)
    assert everyone.total() > sum(game.turn for game in finished), "some roll was made again"
    assert shown(red.get("/dice/"), "yours") == reds
    assert shown(person().get("/dice/"), "all") == everyone


def test_leaving_out_of_turn_does_not_count_the_movers_roll_twice(table):
    game = table("TIP", players=3)
    game.seated(2).resign()
    game.seated(1).resign()
    assert faces.of_site().counts == faces.of_player(game.people[0].player).counts == {"TIP": 1}
    assert faces.of_player(game.people[1].player).total == 0


def test_a_new_site_has_no_rolls_yet(person):
    assert person().get("/dice/").text.count("No rolls yet") == 2


def test_it_says_what_chance_predicts():
    tally = faces.FaceCounts(Counter(TIP=150, HOP=450))
    assert (tally.expected, tally.usual_range) == (100, (83, 117))
    assert [row.percent for row in tally.rows] == [25, 75, 0, 0, 0, 0]
    assert faces.FaceCounts(Counter(TIP=5)).usual_range is None
