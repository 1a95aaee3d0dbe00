import pytest

from rnafate.batches import MAX_THREADS, map_batches


@pytest.mark.parametrize(
    ("threads", "capped", "read_ahead"),
    [(1, True, 1), (3, True, 4), (32, True, MAX_THREADS + 1), (32, False, 33)],
)
def test_batches_come_in_order_and_few_are_read_ahead(threads, capped, read_ahead):
    read = []
    results = map_batches(str, (read.append(at) or at for at in range(100)), threads, capped=capped)
    first = next(results)
    assert len(read) == read_ahead
    assert [first, *results] == list(map(str, range(100)))
