import gzip
from dataclasses import replace

import numpy as np
import pandas as pd
import pyBigWig
import pytest

from rnafate.bundled import INTRON_MODEL
from rnafate.errors import InputError
from rnafate.introns import assessment
from rnafate.introns import score as score_module
from rnafate.introns.evidence.gather import EvidenceFiles
from rnafate.introns.features.descriptions import FEATURE_DESCRIPTIONS
from rnafate.introns.model import load_intron_model
from rnafate.introns.score import feature_batches, score_introns
from rnafate.learn.model_file import load_model, save_model
from rnafate.sequence.bases import reverse_complement

COLUMNS = [
    "chrom",
    "start",
    "end",
    "name",
    "score",
    "strand",
    "motif",
    "known",
    "status",
    "call",
    "reason",
    "alternative",
    "action",
    "confidence",
    "samples",
    "model",
]
CONTIG = "chr19_slice"


@pytest.fixture(scope="module")
def genome(test_data):
    return test_data / "genome.fa.gz"


@pytest.fixture(scope="module")
def sequence(genome):
    return b"".join(gzip.decompress(genome.read_bytes()).splitlines()[1:])


@pytest.fixture(scope="module")
def assembly(test_data, genome):
    return score_introns(test_data / "assembly.gtf", genome)


@pytest.fixture(scope="module")
def strong(assembly):
    return assembly[(assembly.score > 0.99) & (assembly.motif == "GT-AG")].reset_index(drop=True)


@pytest.fixture(scope="module")
def evidence(test_data):
    return EvidenceFiles(
        annotation=test_data / "annotation.gff3.gz", junctions=test_data / "junctions.SJ.out.tab"
    )


def write_bed(path, introns, reads=0):
    introns.assign(score=reads)[COLUMNS[:6]].to_csv(path, sep="\t", header=False, index=False)
    return path


def test_annotated_introns_are_accepted_and_moved_ones_are_not(test_data, genome, evidence):
    found = score_introns(test_data / "assembly.gtf", genome, evidence)
    assert list(found) == COLUMNS
    accepted = (found.call == "real").groupby(found.known).mean()
    assert accepted[1] > 0.9 and accepted[0] < 0.2
    assert (found.reason.notna() == (found.call == "artifact")).all()


def test_a_typed_coordinate_gives_the_row_of_the_file(rnafate, genome, strong):
    row = strong.iloc[0]
    header, line = rnafate("intron-score", row["name"], "--genome", genome).out.splitlines()
    assert header.split("\t") == COLUMNS
    assert line.split("\t")[1:5] == [str(row.start), str(row.end), row["name"], f"{row.score:.6g}"]


def test_a_row_does_not_depend_on_the_others_the_batch_or_the_threads(
    assembly, genome, evidence, monkeypatch
):
    whole = score_introns(assembly, genome, evidence, features=True, threads=1)
    monkeypatch.setattr(score_module, "BATCH_ROWS", 7)
    monkeypatch.setattr(assessment, "BATCH_ROWS", 7)
    assert score_introns(assembly, genome, evidence, features=True, threads=3).to_csv() == whole.to_csv()
    some = whole.sample(60, random_state=0)
    again = score_introns(some[COLUMNS[:6]], genome, evidence, features=True, threads=3)
    judged = ["reason", "alternative", "action", "confidence"]  # these do depend on the junctions close by
    assert again.drop(columns=judged).to_csv(index=False) == some.drop(columns=judged).to_csv(index=False)


def test_case_and_the_strand_of_the_genome_do_not_move_the_score(tmp_path, assembly, sequence):
    (path := tmp_path / "genome.fa").write_bytes(b">chr19_slice\n" + reverse_complement(sequence).lower())
    size, strand = len(sequence), assembly.strand.map({"+": "-", "-": "+"})
    found = score_introns(
        assembly.assign(start=size - assembly.end, end=size - assembly.start, strand=strand), path
    )
    pd.testing.assert_frame_equal(found[["score", "motif", "reason"]], assembly[["score", "motif", "reason"]])


def test_an_unknown_strand_comes_from_the_motif(strong, genome):
    pd.testing.assert_frame_equal(
        score_introns(strong.assign(strand="."), genome)[COLUMNS[:7]], strong[COLUMNS[:7]]
    )
    shifted = score_introns(
        strong.assign(strand=".", start=strong.start + 1, end=strong.end + 1)[:20],
        genome,
        allow_noncanonical=True,
    )
    assert set(shifted.strand) == {"."} and set(shifted.call) == {"artifact"}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda rows: rows.assign(end=rows.end + 7), "shifted splice site"),
        (lambda rows: rows.assign(strand=rows.strand.map({"+": "-", "-": "+"})), "wrong strand"),
    ],
)
def test_a_misplaced_intron_is_rejected_and_the_true_one_is_named(strong, genome, change, reason):
    found = score_introns(change(strong), genome, allow_noncanonical=True)
    assert (found.call == "artifact").mean() > 0.97
    assert ((found.alternative == strong["name"]) & (found.reason == reason)).mean() > 0.9


def test_modes_change_the_call_but_not_the_score(assembly, genome):
    lenient, strict = (
        score_introns(assembly, genome, mode=mode) for mode in ("high-recall", "high-precision")
    )
    assert lenient.score.equals(strict.score)
    counts = [(found.call == "real").sum() for found in (lenient, assembly, strict)]
    assert counts[0] > counts[1] > counts[2]


def test_every_record_keeps_its_row(rnafate, tmp_path):
    (genome := tmp_path / "genome.fa").write_text(">1\nGTAAGTTTTTTCAGNNNNNNNNNN\n")
    rows = [
        "chr1 0 14 edge",
        "chr2 0 14 lost",
        "chr1 0 25 long",
        "chr1 3 20 gap",
        "chr1 4 5 tiny",
        "chr1 0 14 edge",
    ]
    (bed := tmp_path / "introns.bed").write_text("".join("\t".join(row.split()) + "\t0\t+\n" for row in rows))
    printed = rnafate("intron-score", bed, "--genome", genome)
    cells = [line.split("\t") for line in printed.out.splitlines()[1:]]
    assert [row[8] for row in cells] == [
        "ok",
        "contig_not_in_genome",
        "beyond_contig_end",
        "unknown_bases",
        "ok",
        "ok",
    ]
    assert all((row[4] == "NA") == (row[9] == "NA") == (row[8] != "ok") for row in cells)
    assert "1 intron (contig_not_in_genome)" in printed.err


def test_an_empty_input_gives_a_header(rnafate, tmp_path, genome, test_data):
    (empty := tmp_path / "empty").touch()
    evidence = "--junctions", test_data / "junctions.SJ.out.tab", "--repeats", empty
    lines = rnafate("intron-score", empty, "--genome", genome, "--features", *evidence).out.splitlines()
    assert [line.split("\t")[:12] for line in lines] == [COLUMNS[:12]]


def test_one_based_starts_and_foreign_contigs_are_refused(strong, genome):
    with pytest.raises(InputError, match="1-based"):
        score_introns(strong.assign(start=strong.start + 1), genome)
    with pytest.raises(InputError, match="no contig in common"):
        score_introns(strong.assign(chrom="chr1"), genome)


@pytest.mark.parametrize("reads", [30, 3_000_000])
def test_absence_counts_only_in_a_compendium_whatever_the_depth(tmp_path, assembly, genome, reads):
    plain, absent = assembly.score, assembly.index >= 150
    path = write_bed(tmp_path / "reads.bed", assembly[~absent], reads)
    for option, verdict in (("junctions", np.equal), ("compendium", np.less)):
        score = score_introns(assembly, genome, EvidenceFiles(**{option: path})).score
        assert (score > plain)[~absent].all() and verdict(score, plain)[absent].all()
    own_read = EvidenceFiles(junctions=[write_bed(tmp_path / "reads.bed", assembly, 1)])
    assert score_introns(assembly, genome, own_read).score.equals(plain)


def test_snaptrons_format_is_a_compendium(tmp_path, strong, genome):
    row = strong.iloc[0]
    cells = (
        7,
        CONTIG,
        row.start + 1,
        row.end,
        row.end - row.start,
        row.strand,
        1,
        "GT",
        "AG",
        0,
        0,
        ",1:900",
        1,
        900,
    )
    (path := tmp_path / "snaptron").write_text("\t".join(map(str, cells)) + "\t900\t900\t0\n")
    change = score_introns(strong, genome, EvidenceFiles(junctions=path)).score - strong.score
    assert change[0] > 0 and (change[1:] < 0).all()


@pytest.mark.parametrize("seed", range(3))
def test_junctions_only_help_and_ten_files_are_as_one(tmp_path, test_data, assembly, genome, seed):
    random, source = np.random.default_rng(seed), test_data / "assembly.gtf"
    seen = pd.concat([assembly, assembly.assign(end=assembly.end + 3)]).sample(frac=0.5, random_state=seed)
    reads = random.choice([1, 3, 10**6], len(seen))
    tenths = [write_bed(tmp_path / f"{part}.bed", seen, reads) for part in range(10)]
    one, ten = (
        score_introns(source, genome, EvidenceFiles(junctions=files))
        for files in (write_bed(tmp_path / "all.bed", seen, 10 * reads), tenths)
    )
    pd.testing.assert_frame_equal(one, ten)
    assert (one.score >= assembly.score).all() and (one.action[assembly.action == "keep"] == "keep").all()


def test_samples_are_counted_under_any_contig_name_and_only_help(strong, genome):
    first, second = strong[:30], strong[20:50].assign(chrom="19_slice", strand=".")
    found = score_introns([first, second, second], genome)
    assert found["name"].tolist() == strong["name"][:50].tolist()
    assert found.samples.tolist() == [1] * 20 + [3] * 10 + [2] * 20
    assert np.sign(found.score - strong.score[:50]).tolist() == [0] * 20 + [1] * 30


def test_the_accepted_junctions_hold_the_alternatives_and_no_artifact(rnafate, tmp_path, strong, genome):
    moved = strong[:40].assign(end=strong.end + 7 * (strong.index % 2), name=".")
    rnafate(
        "intron-score", write_bed(tmp_path / "in", moved), "--genome", genome, "--junc-bed", tmp_path / "out"
    )
    written = pd.read_csv(tmp_path / "out", sep="\t", names=COLUMNS[:6])
    assert len(set(written["name"]) & set(strong["name"][:40])) >= max(38, len(written) - 1)


def test_soft_masking_counts_as_repeats_only_on_request(tmp_path, strong, sequence, genome):
    (masked := tmp_path / "masked.fa").write_bytes(
        b">chr19_slice\n" + sequence[:100_000].lower() + sequence[100_000:]
    )
    (bed := tmp_path / "repeats.bed").write_text(f"{CONTIG}\t0\t100000\n")
    by_case = score_introns(strong, masked, EvidenceFiles(soft_masked=True), features=True)
    pd.testing.assert_frame_equal(
        by_case, score_introns(strong, genome, EvidenceFiles(repeats=bed), features=True)
    )
    assert (by_case.score < strong.score)[strong.end < 100_000].all()
    with pytest.raises(InputError, match="not soft-masked"):
        score_introns(strong, genome, EvidenceFiles(soft_masked=True))


def test_an_empty_file_of_evidence_moves_no_score(tmp_path, strong, genome):
    (empty := tmp_path / "empty").touch()
    files = EvidenceFiles(junctions=empty, repeats=empty)
    assert score_introns(strong, genome, files).score.equals(strong.score)


def test_evidence_that_the_model_lacks_is_only_reported(rnafate, tmp_path, strong, genome):
    track = pyBigWig.open(str(tmp_path / "phylop.bw"), "w")
    track.addHeader([(CONTIG, 300_000)])
    track.addEntries(CONTIG, 0, values=[float(at) for at in range(90_000)], span=1, step=1)
    track.close()
    bed, output = write_bed(tmp_path / "introns.bed", strong[strong.end < 90_000]), tmp_path / "scores.tsv"
    printed = rnafate(
        "intron-score",
        bed,
        "--genome",
        genome,
        "--phylop",
        tmp_path / "phylop.bw",
        "--features",
        "-o",
        output,
    )
    found = pd.read_csv(output, sep="\t")
    assert "not trained on --phylop" in printed.err
    np.testing.assert_allclose(found.score, strong.score[strong.end < 90_000], rtol=1e-5)
    assert set(found.strand) == {"+", "-"}
    assert (
        found.donor_phylop.tolist()
        == np.where(found.strand == "+", found.start + 0.5, found.end - 1.5).tolist()
    )


def test_the_feature_matrix_gives_the_score_and_every_feature_has_words(assembly, genome, evidence):
    model, found = load_intron_model(), score_introns(assembly, genome, evidence, features=True)
    with assessment.open_scorer([assembly], genome, evidence, model) as (scorer, samples):
        (batch,) = feature_batches(scorer, samples.introns)
    assert np.array_equal(model.predictor.predict(batch.matrix)[batch.scored, 0], found.score[batch.scored])
    assert set(found) - set(COLUMNS) <= set(FEATURE_DESCRIPTIONS)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"tables": {}}, "damaged"), ({"settings": {}}, "damaged"), ({"kind": "localization"}, "kind")],
)
def test_a_wrong_model_is_refused(rnafate, tmp_path, genome, change, cause):
    save_model(replace(load_model(INTRON_MODEL), **change), tmp_path / "model")
    assert (
        cause
        in rnafate(
            "intron-score", f"{CONTIG}:101-200", "--genome", genome, "--model", tmp_path / "model", code=1
        ).err
    )


def test_the_bundled_model_meets_its_targets_on_the_reviewed_introns(shared_data):
    from sklearn.metrics import matthews_corrcoef, roc_auc_score

    folder = shared_data / "introns/ion_benchmark"
    files = folder / "introns.bed", folder / "windows.fa.gz"
    alone = score_introns(*files, mode="high-recall")
    supported = score_introns(*files, EvidenceFiles(junctions=folder / "recount3.bed"))
    real = (
        pd.read_csv(folder / "labels.tsv.gz", sep="\t", index_col="id").label[alone["name"]].to_numpy() == 1
    )
    assert roc_auc_score(real, alone.score) >= 0.87 and roc_auc_score(real, supported.score) >= 0.91
    assert matthews_corrcoef(real, supported.call == "real") >= 0.45
    assert (alone.call[real] == "real").mean() >= 0.88 and (alone.call[~real] == "artifact").mean() >= 0.6


def test_an_intron_of_unknown_strand_is_never_on_the_wrong_one(rnafate, tmp_path, test_data):
    (bed := tmp_path / "in.bed").write_text("chr19_slice\t1\t90\n")
    row = rnafate("intron-score", bed, "--genome", test_data / "genome.fa.gz").out.splitlines()[1].split("\t")
    assert (row[5], row[9]) == (".", "artifact") and row[10] != "wrong strand"


def test_a_compendium_that_lacks_a_chromosome_does_not_count_against_it(tmp_path, strong, genome):
    bases = gzip.decompress(genome.read_bytes()).partition(b"\n")[2]
    (both := tmp_path / "both.fa").write_bytes(b">%b\n%b>other\n%b" % (CONTIG.encode(), bases, bases))
    elsewhere = write_bed(tmp_path / "deep.bed", strong.assign(chrom="other", score=500))
    here = write_bed(tmp_path / "one.bed", strong[:1].assign(score=500))
    alone, cut, covered = (
        score_introns(strong, both, EvidenceFiles(compendium=files)).score
        for files in ([], [elsewhere], [elsewhere, here])
    )
    assert np.allclose(cut, alone)
    assert (covered[1:] < alone[1:]).all()
