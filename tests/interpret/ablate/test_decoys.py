import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

import rnafate as api
from rnafate.interpret.ablate.decoys import decoy_of
from rnafate.sequence.iupac import consensus_of, matrix_of


@given(st.text("ACGT", min_size=6, max_size=9), st.integers(0, 99))
def test_a_decoy_is_another_word_of_the_same_length_and_gc(word, seed):
    decoy = consensus_of(decoy_of(matrix_of(word), np.random.default_rng(seed)))
    assert decoy != word
    assert sorted(base in "CG" for base in decoy) == sorted(base in "CG" for base in word)


def test_a_planted_word_beats_its_decoys_and_random_words_do_not(tmp_path):
    rng, planted = np.random.default_rng(0), "GCACTTAC"

    def letters(count):
        return "".join(rng.choice(list("ACGT"), count))

    rnas = pd.DataFrame({"id": [f"r{at}" for at in range(200)], "nuclear": np.arange(200) % 2})
    rnas["sequence"] = [
        letters(400) + (planted * 2 if one else letters(16)) + letters(400) for one in rnas["nuclear"]
    ]
    api.train(rnas, rnas[["id", "nuclear"]], model := tmp_path / "model", folds=2, from_scratch=True)
    words = pd.DataFrame({"consensus": [planted, *(letters(6) for _ in range(20))]})
    settings = api.AblationSettings(top=21, random_sets=0)
    tests = api.ablate(rnas, "motifs", words, model=model, settings=settings).tests
    passed = set(tests.query("fdr <= 0.05")["change"]) - {"all:toward:nuclear"}
    assert planted in passed
    assert len(passed) <= 3
