import re
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnafate.interpret.motifs import word_index
from rnafate.interpret.motifs.assembly import MotifRules, assemble
from rnafate.interpret.motifs.word_index import WordIndex
from rnafate.sequence.iupac import IUPAC


def assembled(sequences, kmers, **rules):
    index = WordIndex([sequence.encode() for sequence in sequences])
    found = assemble(index, np.ones(len(sequences), bool), dict.fromkeys(kmers, 1.0), MotifRules(**rules))
    return [(motif.consensus, motif.support) for motif in found]


def planted(words, length=300):
    random = np.random.default_rng(0)
    return [word.join("".join(random.choice(list("ACGT"), length // 2)) for _ in "53") for word in words]


@given(st.lists(st.text("AAACGTN", max_size=40), max_size=5), st.text("AAAACGTRN", min_size=1, max_size=9))
def test_the_index_finds_what_a_regular_expression_does(sequences, word):
    with mock.patch.object(word_index, "KEYS_AT_ONCE", 50):
        index = WordIndex([sequence.encode() for sequence in sequences])
    pattern = "(?=" + "".join(f"[{IUPAC[code]}]" for code in word) + ")"
    expected = [number for number, sequence in enumerate(sequences) for _ in re.finditer(pattern, sequence)]
    assert sorted(index.owners(index.find(word))) == expected


@pytest.mark.parametrize(
    ("gap", "rules", "expected"),
    [
        ("", {}, [("ACGTTGCA", 3)]),
        ("C", {}, [("ACGTCTGCA", 3)]),
        ("CC", {}, []),
        ("CC", {"max_gap": 2}, [("ACGTCCTGCA", 3)]),
        ("N", {}, []),
        ("", {"min_support": 4}, []),
        ("", {"min_length": 9}, []),
    ],
)
def test_kmers_join_within_the_gap_and_need_support_and_length(gap, rules, expected):
    sequences = [f"{flank * 9}ACGT{gap}TGCA{flank * 9}" for flank in "ACG"]
    assert assembled(sequences, ["ACGT", "TGCA"], **rules) == expected


def test_kmers_never_join_across_transcripts():
    assert assembled(["TGCACCCCACGT"] * 5, ["ACGT", "TGCA"], max_gap=2) == []


def test_copies_in_one_transcript_are_one_support():
    assert assembled(["ACGTTGCACCC" * 5], ["ACGT", "TGCA"]) == []


def test_conserved_flanks_complete_a_motif_from_one_kmer():
    sequences = planted(["GACTAGCTTC"] * 60)
    assert assembled(sequences, ["CTAGC"]) == [("GACTAGCTTC", 60)]
    assert assembled(sequences, ["CTAGC"], flanks=False) == []


def test_spellings_that_differ_by_a_base_align_into_one_motif():
    sequences = planted(["TGTACATAG", "TGTATATAG"] * 30)
    assert assembled(sequences, ["TGTA", "ATAG"])[0] == ("TGTAYATAG", 60)


def test_random_flanks_complete_nothing():
    assert assembled(planted([""] * 300, 1000), ["CTAGC"]) == []
