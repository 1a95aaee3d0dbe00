import numpy as np
import pandas as pd
import pytest

from rnafate.interpret.motifs.chance import Chance
from rnafate.interpret.motifs.run import find_motifs


def without_cpg(rng, length, gc):
    text = "".join(rng.choice(list("ACGT"), length, p=np.array([1 - gc, gc, gc, 1 - gc]) / 2))
    return text.replace("CG", "CA", text.count("CG") * 4 // 5)


def test_expected_copies_are_those_of_the_textbook_formula():
    text = without_cpg(np.random.default_rng(0), 500, 0.6)

    def count(word):
        return sum(text.startswith(word, at) for at in range(len(text) - (len(word) == 1)))

    chance = Chance([text.encode(), b""])
    assert chance.copies("ACGT") == pytest.approx(
        [count("AC") * count("CG") * count("GT") / count("C") / count("G"), 0]
    )
    assert chance.copies("ARY") == pytest.approx(sum(map(chance.copies, ["AAC", "AAT", "AGC", "AGT"])))


@pytest.mark.parametrize("labelled", [False, True])
def test_words_that_only_follow_composition_do_not_pass(labelled):
    rng, nuclear = np.random.default_rng(0), np.arange(600) % 2
    rnas = pd.DataFrame({"id": [f"t{at}" for at in range(600)], "nuclear": nuclear})
    rnas["sequence"] = [without_cpg(rng, 1500, 0.4 + 0.25 * label) for label in nuclear]
    features = pd.DataFrame(
        {"label": "nuclear", "feature": ["rna:GGCC", "rna:CCAG", "rna:GCCA"], "direction": "toward"}
    )
    labels = rnas[["id", "nuclear"]] if labelled else None
    found = find_motifs(rnas, features, labels, max_fdr=1).motifs
    assert len(found) > 5
    assert found["fdr"].min() > 0.05
    if labelled:  # though they are far commoner in one class
        assert found["positives_with"].sum() > 3 * found["negatives_with"].sum()


def test_copies_of_a_motif_in_short_rnas_do_not_explain_it_away():
    rng, planted = np.random.default_rng(0), "TGCATGCA"
    rnas = pd.DataFrame({"id": [f"t{at}" for at in range(80)], "nuclear": np.arange(80) % 2})
    pieces = (["".join(rng.choice(list("ACGT"), 47)) for _ in range(4)] for _ in range(80))
    rnas["sequence"] = [
        (planted * label).join(own) for label, own in zip(rnas["nuclear"], pieces, strict=True)
    ]
    features = pd.DataFrame(
        {"label": "nuclear", "feature": [f"rna:{planted[at : at + 5]}" for at in range(4)]}
    )
    assert find_motifs(rnas, features, rnas[["id", "nuclear"]]).motifs["consensus"].tolist() == [planted]
