"""Each web process keeps to a core, where there are just enough."""

import multiprocessing
import os
import sys

import pytest

from treehouse_site.server import machine

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has affinity.")


def cores_of(of):
    """Where each of this many web processes would run."""
    cores, found = os.sched_getaffinity(0), []
    for web_process in range(of):
        machine.keep_to_one_core(web_process, of)
        found.append(os.sched_getaffinity(0))
        os.sched_setaffinity(0, cores)
    return found


def in_new_process(*arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(cores_of, arguments)


def test_with_a_core_for_each_or_to_spare_each_process_takes_its_own():
    cores = os.sched_getaffinity(0)
    assert sorted(map(list, in_new_process(len(cores)))) == [[core] for core in sorted(cores)]
    assert [len(each) for each in in_new_process(1)] == [1]


def test_with_more_processes_than_cores_the_system_places_them():
    cores = os.sched_getaffinity(0)
    assert in_new_process(len(cores) + 1) == [cores] * (len(cores) + 1)
