import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from rnafate.stats.false_discovery import false_discovery_rates


@given(st.lists(st.floats(0, 1), min_size=1, max_size=20), st.integers(0, 20))
def test_rates_equal_scipys_with_the_untested_at_one(p, untested):
    expected = stats.false_discovery_control(p + [1] * untested)[: len(p)]
    assert false_discovery_rates(np.array(p), len(p) + untested) == pytest.approx(expected)
