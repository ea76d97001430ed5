import pytest
from django.utils import translation

from games.drawing import words
from games.rules import ALL_TRIOS, Action, Move, RuleSet, Target, Trio, ways


@pytest.mark.parametrize(
    ("before", "move", "text"),
    [
        ("LMS", "TIP own L> M> S>", "The stack tips right"),
        ("L MS", "TIP own <L MS", "Large tips left"),
        ("LMS", "HOP own MS L", "Medium hops to the far left with its load"),
        ("<L S M>", "HOP own <L MS", "Small hops onto medium"),
        ("S M L", "HOP own M S L", "Small hops into the middle"),
        ("<L MS", "SWAP own S ML", "Small and large swap"),
        ("<L S M>", "AIM house L S M>", "Large stands up"),
        ("<L S M>", "DIG house <L S M", "Medium digs and comes up in place"),
        ("<L S M>", "DIG house ML S", "Medium digs and comes up under large"),
        ("LMS", "PASS", "Pass"),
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
    ("seconds", "text"), [(9, "0:09"), (61, "1:01"), (86399, "23 hours"), (259199, "2 days")]
)
def test_time_left_is_rounded_down(seconds, text):
    assert words.time_left(seconds) == text
