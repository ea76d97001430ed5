"""Stories of people, staff, time and the worker, in any order: see `stories.py` and `always.py`.

`STORIES=300` tells more of them, and `SEED=7` others. A failure prints what everyone did.
"""

import os
from collections import Counter

import pytest
from hypothesis import Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.whole_site.stories import Site

STORIES, SEED = int(os.environ.get("STORIES", 4)), int(os.environ.get("SEED", 1))


@pytest.mark.search
def test_whatever_happens_the_site_stays_right(transactional_db, solved, wait):
    done = Counter()
    run_state_machine_as_test(
        seed(SEED)(lambda: Site(wait, done)),
        # A story takes seconds, so shrinking one would take many minutes.
        settings=settings(max_examples=STORIES, stateful_step_count=40, phases=[Phase.generate]),
    )
    print(dict(done))
    assert all(done.values()), "The stories never got as far as some of these."
