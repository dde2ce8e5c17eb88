import threading
from contextlib import closing

import pytest

from games.solver import parallel

PATIENCE = 30


def test_results_come_in_order_whichever_search_ends_first():
    second_is_done = threading.Event()

    def search(deal, checkpoint):
        if deal == 1:
            assert second_is_done.wait(PATIENCE)
        second_is_done.set()
        return deal

    assert list(parallel.in_order(search, range(1, 5000), jobs=2, memory=1)) == [*range(1, 5000)]


def test_past_the_limit_the_smaller_search_begins_again_after_the_larger():
    events, large_has_grown, small_has_stopped = [], threading.Event(), threading.Event()

    def search(deal, checkpoint):
        if deal == "large":
            checkpoint(80)
            large_has_grown.set()
            assert small_has_stopped.wait(PATIENCE)
            checkpoint(100)
        else:
            assert large_has_grown.wait(PATIENCE)
            try:
                checkpoint(20)
                events.append("small fits")
                checkpoint(21)
            finally:
                small_has_stopped.set()
        events.append(f"{deal} ends")
        return deal

    deals = ["small", "large"]
    assert list(parallel.in_order(search, deals, jobs=2, memory=100)) == deals
    assert events == ["small fits", "large ends", "small fits", "small ends"]


def test_closing_the_results_stops_searches_under_way_and_begins_no_more():
    begun = []

    def search(deal, checkpoint):
        begun.append(deal)
        while deal > 1:
            checkpoint(0)
        return deal

    with closing(parallel.in_order(search, range(1, 10**9), jobs=2, memory=1)) as results:
        assert next(results) == 1
    assert len(begun) < 10


def test_an_error_in_a_search_reaches_the_reader():
    with pytest.raises(ZeroDivisionError):
        list(parallel.in_order(lambda deal, _: 1 / deal, range(3), jobs=2, memory=1))
