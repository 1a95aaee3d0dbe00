from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from rnafate.interpret.motifs.association import Strata, hypotheses
from rnafate.sequence.iupac import IUPAC


@given(st.lists(st.integers(1, 19), min_size=4, max_size=4))
def test_one_stratum_gives_the_textbook_tests(cells):
    a, b, c, d = cells
    truth, holds = np.repeat([1.0, 1, 0, 0], cells), np.repeat([True, False, True, False], cells)
    found = Strata(np.ones(len(truth), int), truth).test(np.flatnonzero(holds))
    table = [[a, b], [c, d]]
    pearson = stats.chi2_contingency(table, correction=False).statistic
    exact = 2 * min(stats.fisher_exact(table, side).pvalue for side in ("less", "greater"))
    assert found.chi2 == pytest.approx(pearson * (len(truth) - 1) / len(truth), abs=1e-9)
    assert found.odds_ratio == pytest.approx(a * d / (b * c))
    assert found.p == pytest.approx(
        max(min(exact, 1), plain) if (plain := stats.chi2.sf(found.chi2, 1)) < 0.05 else plain
    )


def test_the_exact_tail_over_strata_equals_a_count_of_all_draws():
    truth = np.tile(np.arange(40) < 4, 2).astype(float)
    found = Strata(np.repeat([100, 900], 40), truth).test(np.array([0, 1, 40, 79]))
    hits = [truth[list(pair)].sum() for pair in combinations(range(40), 2)]
    assert found.p == pytest.approx(2 * np.mean(np.add.outer(hits, hits) >= 3))


def test_a_word_that_only_follows_length_is_not_associated():
    random = np.random.default_rng(0)
    lengths = random.integers(200, 5000, 4000)
    truth, *words = random.random((201, 4000)) < lengths / 5000
    strata = Strata(lengths, truth.astype(float))
    assert stats.pearsonr(truth, words[0]).pvalue < 1e-50
    assert np.mean([strata.test(np.flatnonzero(holds)).p < 0.05 for holds in words]) < 0.1


def test_the_shares_of_all_words_add_up_to_at_most_the_whole():
    words = ["".join(letters) for length in (2, 3, 4) for letters in product(IUPAC, repeat=length)]
    assert 0.5 < sum(1 / hypotheses(word, 2, 10**6) for word in words) <= 1
