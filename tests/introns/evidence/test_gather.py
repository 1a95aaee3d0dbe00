from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnafate.formats.genome import GenomeFile, open_genome
from rnafate.genomics.intron import Introns
from rnafate.genomics.offsets import GenomeOffsets, Intervals
from rnafate.introns.evidence.reference import load_reference
from rnafate.introns.evidence.support import load_support
from rnafate.introns.training.evidence_weights import fit_terms

SPANS = st.tuples(st.sampled_from("ab"), st.integers(100, 115), st.integers(200, 215))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("evidence")


@pytest.fixture(scope="module")
def offsets(folder):
    (folder / "genome.fa").write_text("".join(f">{name}\n{'A' * 1000}\n" for name in "abc"))
    with open_genome(GenomeFile(folder / "genome.fa", allow_noncanonical=True)) as genome:
        yield GenomeOffsets(genome)


def placed(offsets, *rows):
    introns = Introns.of(*zip(*rows, strict=True))
    return *offsets.place(introns.contig, introns.start, introns.end)[:2], introns.strand


def reference(folder, offsets, *introns):
    lines = [
        f'{contig}\t.\texon\t{low + 1}\t{high}\t.\t{strand}\t.\ttranscript_id "{number}";\n'
        for number, (contig, start, end, strand) in enumerate(introns)
        for low, high in ((start - 50, start), (end, end + 50))
    ]
    (folder / "reference.gtf").write_text("".join(lines))
    return load_reference(folder / "reference.gtf", Introns.concatenate([]), offsets)


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 6))))
def test_intervals_hold_what_any_span_holds(spans):
    start, size = np.array(spans, int).reshape(-1, 2).T
    expected = [any(low <= at < low + length for low, length in spans) for at in range(40)]
    assert Intervals.of(start, start + size).hold(np.arange(40)).tolist() == expected


@given(SPANS, st.lists(st.tuples(SPANS, st.sampled_from("+-."), st.integers(1, 50)), max_size=30))
def test_reads_and_neighbours_are_those_of_a_plain_search(folder, offsets, intron, junctions):
    lines = [
        f"{contig}\t{start}\t{end}\tj\t{reads}\t{strand}\n"
        for (contig, start, end), strand, reads in junctions
    ]
    paths = [folder / "one.bed", folder / "two.bed"]
    for number, path in enumerate(paths):
        path.write_text("".join(lines[number::2]))
    support = load_support(paths[:1], paths[1:], Introns.of(*zip((*intron, "+"))), offsets)
    found = support.features(*placed(offsets, (*intron, "+")), np.zeros(1))
    near = Counter()
    for span, _, reads in junctions:
        if span != intron and span[0] == intron[0] and max(abs(span[at] - intron[at]) for at in (1, 2)) <= 5:
            near[span] += reads
    assert found["reads"][0] == sum(
        reads for span, strand, reads in junctions if span == intron and strand != "-"
    )
    assert found["neighbour_reads"][0] == max(near.values(), default=0)


def test_distances_follow_the_strand_and_skip_the_site_itself(folder, offsets):
    annotated = reference(folder, offsets, ("a", 100, 300, "-"), ("a", 107, 700, "-"), ("b", 100, 300, "+"))
    queries = placed(
        offsets, ("a", 100, 304, "-"), ("a", 320, 500, "+"), ("b", 100, 300, "+"), ("c", 100, 300, "+")
    )
    found = annotated.features(*queries)
    np.testing.assert_array_equal(found["donor_distance"], [4, np.nan, np.nan, np.nan])
    np.testing.assert_array_equal(found["acceptor_distance"], [7, np.nan, np.nan, np.nan])
    np.testing.assert_array_equal(found["antisense_exon"], [0, 1, 0, np.nan])
    assert annotated.known(*queries).tolist() == [False, False, True, False]


@given(SPANS, st.lists(SPANS, max_size=8), st.sampled_from("+-"))
def test_features_do_not_tell_whether_the_intron_is_annotated(folder, offsets, intron, others, strand):
    others = [(*span, strand) for span in [*others, (intron[0], 600, 700)] if span != intron]
    query = placed(offsets, (*intron, strand))
    novel, annotated = (reference(folder, offsets, *others, *more) for more in ([], [(*intron, strand)]))
    np.testing.assert_equal(novel.features(*query), annotated.features(*query))
    assert annotated.known(*query)[0] and not novel.known(*query)[0]


def test_a_planted_weight_is_recovered_and_a_backward_one_is_not_learned():
    random = np.random.default_rng(0)
    log_odds, support, antisense = (
        random.normal(size=20_000),
        random.uniform(0, 5, 20_000),
        random.integers(2, size=20_000),
    )
    real = random.logistic(size=20_000) < log_odds + 0.5 * support + 0.3 * antisense - 1
    terms = fit_terms({"read_support": support, "antisense_exon": antisense}, real, log_odds, np.ones(20_000))
    assert terms["read_support"].weight == pytest.approx(0.35, abs=0.2)
    assert terms["antisense_exon"].weight == 0
