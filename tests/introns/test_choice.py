import numpy as np
import pandas as pd
import pytest

from rnafate import EvidenceFiles, correct_annotation, explain, filter_annotation, load_model, score_introns
from rnafate.formats.junctions.tables import introns_of_table
from rnafate.introns.model import fold_of

STARTS = 300 + 700 * np.arange(240)


def write_species(path, donor, acceptor):
    """A random chromosome with introns of 50 nt that begin and end as given."""
    bases = np.random.default_rng(0).choice(list("ACGT"), 170_000)
    for start in STARTS:
        bases[start : start + len(donor)] = list(donor)
        bases[start + 50 - len(acceptor) : start + 50] = list(acceptor)
    path.write_text(f">1\n{''.join(bases)}\n")
    return path


def write_transcripts(path, starts=STARTS):
    path.write_text(
        "".join(f"1\t{at - 99}\t{at + 149}\tt{at}\t0\t+\t0\t0\t0\t2\t99,99\t0,149\n" for at in starts)
    )
    return path


@pytest.fixture(scope="module")
def alien(tmp_path_factory):
    folder = tmp_path_factory.mktemp("alien")
    files = (
        write_transcripts(folder / "assembly.bed"),
        write_species(folder / "genome.fa", "GTCCCACC", "GAAAGAAAAG"),
    )
    return *files, score_introns(*files, save_model=folder / "model", threads=1), folder / "model"


def test_another_species_is_adapted_to_from_its_own_introns(alien):
    assembly, genome, scores, _ = alien
    assert set(scores.model) == {"adapted_to_input"} and set(scores.action) == {"keep"}
    assert (scores.call == "real").mean() > 0.95
    assert (score_introns(assembly, genome, adapt=False).call == "real").mean() < 0.05


def test_a_saved_model_and_more_threads_give_the_same_table(rnafate, tmp_path, alien):
    assembly, genome, scores, model = alien
    pd.testing.assert_frame_equal(score_introns(assembly, genome, model=model), scores)
    options = "--genome", genome, "--save-model", tmp_path / "model", "--model-only", "--threads", 2
    printed = rnafate("intron-score", assembly, *options)
    assert "adapted to the input" in printed.err and not printed.out
    assert (tmp_path / "model").read_bytes() == model.read_bytes()


def test_explain_shows_the_reasons_for_the_adapted_scores(alien):
    assembly, genome, scores, _ = alien
    records = explain(assembly, genome=genome, introns=True)["records"]
    assert records.probability.to_numpy() == pytest.approx(scores.score, abs=1e-5)


def test_no_intron_is_scored_by_a_fit_that_saw_it(tmp_path, alien):
    """Whatever is done to one fold's introns, the tables that score that fold stay the same."""
    assembly, genome, scores, model = alien
    bases = list(genome.read_text().split()[1])
    for start in STARTS[fold_of(introns_of_table(scores), 4) == 1]:
        bases[start + 4] = "A"
    (tmp_path / "genome.fa").write_text(f">1\n{''.join(bases)}\n")
    score_introns(assembly, tmp_path / "genome.fa", save_model=tmp_path / "model")
    before, after = load_model(model).tables, load_model(tmp_path / "model").tables
    # The chance sites of other folds can lie beside a changed base, which moves the fit a little.
    own, other = (
        abs(before[f"fold{fold}.donor_core"] - after[f"fold{fold}.donor_core"]).max() for fold in (1, 2)
    )
    assert own < other / 10


def test_the_reference_is_preferred_and_serves_a_few_introns(tmp_path, alien):
    reference, genome, *_ = alien
    few = write_transcripts(tmp_path / "few.bed", STARTS[:8])
    alone, informed = (score_introns(few, genome, EvidenceFiles(annotation=one)) for one in (None, reference))
    assert set(alone.model) == {"human_unchecked"} and set(alone.action) == {"keep"}
    assert set(informed.model) == {"adapted_to_reference"} and set(informed.call) == {"real"}


def test_where_nothing_fits_nothing_is_removed_until_there_are_reads(rnafate, tmp_path):
    assembly, genome = (
        write_transcripts(tmp_path / "in.bed"),
        write_species(tmp_path / "genome.fa", "GT", "AG"),
    )
    printed = rnafate("intron-score", assembly, "--genome", genome, "-o", tmp_path / "scores", "--quiet")
    assert "no model fits" in printed.err
    assert (
        rnafate("intron-filter", assembly, "--scores", tmp_path / "scores", "--strict").out
        == assembly.read_text()
    )
    (reads := tmp_path / "reads.bed").write_text(
        "".join(f"1\t{at}\t{at + 50}\t.\t40\t+\n" for at in STARTS[:9])
    )
    found = score_introns(assembly, genome, EvidenceFiles(junctions=reads))
    assert set(found.model) == {"reads_only"} and set(found.action) == {"keep"}
    assert (found.call == "real").tolist() == [True] * 9 + [False] * 231


def test_spike_ins_beside_a_real_genome_are_left_alone(tmp_path, test_data):
    import gzip

    spike = write_species(tmp_path / "spike.fa", "GT", "AG").read_bytes().replace(b">1", b">SIRV1")
    (genome := tmp_path / "genome.fa").write_bytes(
        gzip.decompress((test_data / "genome.fa.gz").read_bytes()) + spike
    )
    found = score_introns(
        pd.DataFrame({"chrom": "SIRV1", "start": STARTS, "end": STARTS + 50, "strand": "+"}), genome
    )
    assert found[["model", "status", "action"]].drop_duplicates().values.tolist() == [
        ["human", "no_model_fits", "keep"]
    ]


@pytest.mark.parametrize(
    ("genome", "annotation", "least"),
    [
        ("species/rice_chr2_1Mb/genome.fa.gz", "species/rice_chr2_1Mb/msu7_cds.bed12.gz", 0.9),
        ("sirv/SIRV_150601a.fa.gz", "sirv/SIRV_C_150601a.gtf.gz", 1),
    ],
)
def test_real_annotations_that_the_model_never_saw_are_left_nearly_whole(
    shared_data, tmp_path, genome, annotation, least
):
    scores = score_introns(
        annotation := shared_data / "introns" / annotation, shared_data / "introns" / genome
    )
    changes = correct_annotation(annotation, scores, tmp_path / "corrected")
    removed = filter_annotation(tmp_path / "corrected", scores, tmp_path / "clean")
    assert len({*changes.transcript_id, *removed.transcript_id}) <= (1 - least) * 105
