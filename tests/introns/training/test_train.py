import numpy as np
import pytest

from rnafate.errors import InputError
from rnafate.formats.genome import open_genome
from rnafate.formats.junctions.read import read_introns
from rnafate.genomics.intron import Introns
from rnafate.introns.evidence.gather import EvidenceFiles
from rnafate.introns.extract import extract_introns
from rnafate.introns.features.artifact_signs import direct_repeat
from rnafate.introns.features.windows import fetch_windows, is_canonical
from rnafate.introns.score import score_introns
from rnafate.introns.training import ion_recipe, training_set
from rnafate.introns.training.decoys import PER_REAL, draw_decoys
from rnafate.introns.training.train import train_intron_model
from rnafate.learn.model_file import load_model

STARTS = 300 + 400 * np.arange(100)


@pytest.fixture(autouse=True)
def few_decoys(monkeypatch):
    monkeypatch.setattr(training_set, "ENOUGH_REAL", 0)


def write_species(folder, donor, acceptor):
    """Three random chromosomes, each with 100 introns of 100 nt that begin and end as given."""
    random, records = np.random.default_rng(0), []
    for contig in "123":
        bases = random.choice(list("ACGT"), 41_000)
        for start in STARTS:
            bases[start : start + len(donor)], bases[start + 100 - len(acceptor) : start + 100] = (
                list(donor),
                list(acceptor),
            )
        records.append(f">{contig}\n{''.join(bases)}\n")
    (folder / "genome.fa").write_text("".join(records))
    for name, contigs in (("real.bed", "12"), ("unseen.bed", "3")):
        (folder / name).write_text(
            "".join(f"chr{contig}\t{at}\t{at + 100}\t.\t0\t+\n" for contig in contigs for at in STARTS)
        )
    return folder / "real.bed", folder / "genome.fa"


def test_another_species_is_learned_the_same_on_any_number_of_threads(rnafate, tmp_path):
    real, genome = write_species(tmp_path, "GTCCCACC", "GAAAGAAAAG")
    for threads in (1, 2):
        printed = rnafate(
            "intron-train",
            real,
            "--genome",
            genome,
            "--threads",
            threads,
            "-o",
            tmp_path / f"{threads}.model",
        )
    assert (tmp_path / "1.model").read_bytes() == (tmp_path / "2.model").read_bytes()
    assert "2 folds by chromosome" in printed.err
    assert load_model(tmp_path / "1.model").metrics["standard"]["real"]["auroc"] > 0.98
    human, own = (
        score_introns(tmp_path / "unseen.bed", genome, model=model, adapt=False)
        for model in (None, tmp_path / "1.model")
    )
    assert (human.call == "real").mean() < 0.1 and (own.call == "real").mean() > 0.9


def test_cross_validation_finds_nothing_in_sites_that_have_nothing_in_common(tmp_path):
    real, genome = write_species(tmp_path, "GT", "AG")
    false = extract_introns(tmp_path / "unseen.bed")
    model = train_intron_model(real, genome, false=false)
    # Length and motif still tell the decoys apart, but the false introns given are made as the real ones are.
    found = model.metrics["standard"]["real"]
    assert found["false_positive_rate_given"] > found["recall"] - 0.15


def test_evidence_is_learned_and_leaving_it_out_gives_the_sequence_score(test_data):
    real, genome = test_data / "annotation.gff3.gz", test_data / "genome.fa.gz"
    evidence = EvidenceFiles(annotation=real, junctions=test_data / "junctions.SJ.out.tab")
    informed, plain = (
        train_intron_model(real, genome, given, folds=2) for given in (evidence, EvidenceFiles())
    )
    assert informed.metrics["standard"]["real"]["auroc"] > plain.metrics["standard"]["real"]["auroc"]
    assert informed.training["evidence_terms"]["read_support"]["weight"] > 0.3
    assert score_introns(real, genome, model=informed).score.equals(
        score_introns(real, genome, model=plain).score
    )


def test_the_ion_recipe_has_the_published_modes_and_can_search(test_data, monkeypatch):
    monkeypatch.setattr(ion_recipe, "FEATURES", ("donor_core", "acceptor_core", "gc", "donor_phylop"))
    monkeypatch.setattr(
        ion_recipe, "GRID", {"n_estimators": [1, 60], "max_depth": [2], "learning_rate": [0.1]}
    )
    real, genome = test_data / "annotation.gff3.gz", test_data / "genome.fa.gz"
    model = train_intron_model(real, genome, recipe="ion", folds=2, rfecv=True, grid_search=True)
    counts = model.metrics["standard"]["real"]
    ratio = counts["negatives"] / counts["positives"]
    assert list(model.training["scale_pos_weight"].values()) == [ratio, ratio / 2, ratio / 4]
    assert model.training["settings"]["n_estimators"] == 60
    assert {"donor_core", "acceptor_core"} <= set(model.predictors["standard"].features)
    accepted = [
        (score_introns(real, genome, model=model, mode=mode).call == "real").sum()
        for mode in model.predictors
    ]
    assert accepted[0] > accepted[1] > accepted[2] > 0


def test_too_little_to_learn_from_is_refused(rnafate, tmp_path, test_data):
    real, genome = test_data / "annotation.gff3.gz", test_data / "genome.fa.gz"
    with pytest.raises(InputError, match="too few real introns to train on: 20"):
        train_intron_model(extract_introns(real)[:20], genome)
    with pytest.raises(InputError, match="no false intron is left"):
        train_intron_model(real, genome, false=real)
    assert (
        "--recipe ion"
        in rnafate("intron-train", real, "--genome", genome, "--rfecv", "-o", tmp_path / "m", code=2).err
    )


def test_each_kind_of_decoy_is_what_its_name_says(test_data):
    real = read_introns(test_data / "annotation.gff3.gz")
    with open_genome(test_data / "genome.fa.gz") as genome:
        decoys = draw_decoys(real, np.ones(len(real)), genome, 1, 0)
        windows = fetch_windows(decoys, genome)
    kind, canonical = decoys.name, is_canonical(windows)
    assert set(kind) == set(PER_REAL)
    assert canonical[np.isin(kind, ["chance", "template_switch", "wrong_strand"])].all()
    assert canonical[kind == "noncanonical"].mean() < 0.1
    assert direct_repeat(windows[kind == "template_switch"]).min() >= 6
    assert (np.isin(decoys.start, real.start) | np.isin(decoys.end, real.end))[kind == "shifted"].all()


def test_introns_of_few_and_short_transcripts_weigh_most():
    introns = Introns.of(["1"] * 3, [0] * 3, [9] * 3, ["+"] * 3, transcript_ids=["a", "b,c", "b"])
    assert training_set.novelty_weights(introns) == pytest.approx([1, 1 / 2, 2**-0.5])
