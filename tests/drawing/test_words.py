import pytest
from django.utils import translation

from games.drawing import words
from games.rules import ALL_TRIOS, Action, Move, RuleSet, Target, Trio, ways


@pytest.mark.parametrize(
    ("before", "move", "text"),
    [
        ("LMS", "TIP own L> M> S>", "The stack falls to the right"),
        ("L MS", "TIP own <L MS", "The large pyramid falls to the left"),
        ("LMS", "HOP own MS L", "The medium pyramid hops to the far left, carrying the small one"),
        ("<L S M>", "HOP own <L MS", "The small pyramid hops onto the medium one"),
        ("S M L", "HOP own M S L", "The small pyramid hops into the middle"),
        ("<L MS", "SWAP own S ML", "The small and large pyramids swap places"),
        ("<L S M>", "AIM house L S M>", "The large pyramid stands up"),
        ("<L S M>", "DIG house <L S M", "The medium pyramid digs and comes up in place"),
        ("<L S M>", "DIG house ML S", "The medium pyramid digs and comes up under the large one"),
        ("LMS", "PASS", "Skip"),
    ],
)
def test_a_move_in_words(before, move, text):
    assert words.move(Move.parse(move), Trio.parse(before)) == text


@pytest.mark.parametrize("language", ["en", "pl"])
def test_words_alone_tell_all_trios_apart_and_all_moves_on_one_trio(language):
    with translation.override(language):
        assert len(set(map(words.trio, ALL_TRIOS))) == len(ALL_TRIOS)
        for trio in ALL_TRIOS:
            moves = {
                Move(action, Target.OWN, way.result)
                for action in Action
                for way in ways(RuleSet.BASIC, action, trio)
            }
            assert len({words.move(move, trio) for move in moves}) == len(moves)


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (9, "0:09"),
        (61, "1:01"),
        (86399, "1 day"),
        (86000, "23 hours"),
        (259199, "3 days"),
        (258000, "2 days 23 h"),
    ],
)
def test_time_left_is_rounded_down_except_on_a_clock_that_has_just_started(seconds, text):
    assert words.time_left(seconds) == text


def test_a_face_that_was_thrown_away_twice_is_named_once():
    assert words.rerolls(["HOP", "HOP", "TIP"]).startswith("Hop was not possible")
    assert words.rerolls(["HOP", "AIM", "HOP", "TIP"]).startswith("Hop and Aim were not possible")
