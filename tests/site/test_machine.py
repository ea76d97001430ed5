"""Each web process keeps to a core, where there are just enough."""

import multiprocessing
import os
import sys

import pytest

from treehouse_site.server import machine

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has affinity.")


def cores_of(web_process, of):
    machine.keep_to_one_core(web_process, of)
    return os.sched_getaffinity(0)


def in_new_process(*arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(cores_of, arguments)


def test_with_a_core_for_each_the_last_process_takes_the_last_core():
    cores = os.sched_getaffinity(0)
    assert in_new_process(len(cores) - 1, len(cores)) == {max(cores)}


def test_with_more_processes_than_cores_the_system_places_them():
    cores = os.sched_getaffinity(0)
    assert in_new_process(0, len(cores) + 1) == cores
