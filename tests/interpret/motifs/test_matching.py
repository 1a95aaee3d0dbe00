from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import fisher_exact

from rnafate.formats.motifs.databases import read_motifs
from rnafate.formats.motifs.motif import Motif
from rnafate.interpret.motifs.gene_sets import enrichment
from rnafate.interpret.motifs.matching import match_motifs
from rnafate.interpret.motifs.tomtom import Targets
from rnafate.sequence.iupac import matrix_of


def test_only_the_sense_strand_matches():
    queries = [Motif("sense", matrix_of("ACTAACA")), Motif("antisense", matrix_of("TGTTAGT"))]
    matches = match_motifs(queries, read_motifs())
    assert matches.loc[matches["protein"] == "QKI", "motif"].tolist() == ["sense"]


def test_a_database_of_one_motif_still_matches_and_says_where():
    database = [Motif("own", matrix_of("CCGATTACGA"), ("A", "B"))]
    matches = match_motifs(
        [Motif("query", matrix_of("GATTACG")), Motif("other", matrix_of("TTTTTTT"))], database
    )
    assert matches[["motif", "protein", "offset"]].to_numpy().tolist() == [
        ["query", "A", 2],
        ["query", "B", 2],
    ]


def test_rna_gps_stored_hits_come_back(shared_data):
    folder = shared_data / "localization" / "motifs"
    queries = read_motifs(folder / "tomtom_reference" / "rnagps_erm_cds.query.meme.gz")
    stored = pd.read_csv(folder / "tomtom_reference" / "rnagps_erm_cds.tomtom.tsv.gz", sep="\t", comment="#")
    ours = match_motifs(
        queries, read_motifs(folder / "Ray2013_rbp_Homo_sapiens.dna_encoded.meme.gz"), max_fdr=1
    )
    both = stored.merge(ours, "left", left_on=["Query_ID", "Target_ID"], right_on=["motif", "target"])
    assert len(both) == 127
    assert (both["p"] < 0.02).mean() >= 0.9
    assert (both["offset"] == both["Optimal_offset"]).mean() >= 0.9


def test_enrichment_is_fishers_test_against_the_database():
    database = ["HuR", "TIA1", "QKI", *"ABCDEFG"]
    table = enrichment(
        {"nuclear": ["HuR", "TIA1", "A"], "lamina": []},
        database,
        {"s": {"ELAVL1", "TIA1", "QKI", "ACTB"}, "t": {"ACTB"}},
    )
    assert table[["label", "gene_set", "proteins"]].to_numpy().tolist() == [["nuclear", "s", "ELAVL1,TIA1"]]
    assert table["p"][0] == pytest.approx(fisher_exact([[2, 1], [1, 6]], "greater").pvalue)


def test_tomtom_gives_what_trying_every_offset_and_every_draw_gives():
    rng = np.random.default_rng(0)
    query, *matrices = (rng.dirichlet(np.ones(4), width) for width in (3, 2, 4, 5))
    targets = Targets(matrices)
    scores, first = targets._scores(query), 0
    for matrix, p, offset in zip(matrices, *targets.align(query)[:2], strict=True):
        stretches = {at: [i for i in range(3) if 0 <= at + i < len(matrix)] for at in range(-2, len(matrix))}
        sums = {at: sum(scores[i, first + at + i] for i in rows) for at, rows in stretches.items()}
        best, first = max(sums.values()), first + len(matrix)
        below = [
            np.mean([sum(draw) < best for draw in product(*scores[rows])]) for rows in stretches.values()
        ]
        assert sums[offset] == best
        assert p == pytest.approx(1 - np.prod(below))
