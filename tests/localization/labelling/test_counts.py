import numpy as np
import pandas as pd
import pytest

from rnafate import InputError, make_labels

SAMPLES = ["nuc_1", "nuc_2", "cyto_1", "cyto_2"]
TRUTH = np.tile([2.0, 0, 0, -2.0], 50)
GENES = [f"G{number}" for number in range(len(TRUTH))]


def counted(depth=3):
    random = np.random.default_rng(0)
    means = random.uniform(100, 900, (len(TRUTH), 1)) * 2 ** (TRUTH[:, None] * [0.5, 0.5, -0.5, -0.5])
    table = pd.DataFrame(random.poisson(means * [depth, depth, 1, 1]), columns=SAMPLES)
    return table.set_axis(pd.Index(GENES, name="gene")).reset_index()


@pytest.fixture(scope="module")
def expected():
    return make_labels(counted(), max_padj=1)


@pytest.mark.parametrize("depth", [1, 3])
def test_the_planted_ratios_come_back_whatever_the_depth(depth):
    found = make_labels(counted(depth), threads=1)
    assert list(found) == ["id", "nuclear", "nuclear_ratio"]
    assert found.nuclear.fillna(0.5).tolist() == (np.sign(TRUTH) / 2 + 0.5).tolist()
    assert found.nuclear_ratio.to_numpy() == pytest.approx(TRUTH, abs=0.45)


def test_a_gene_whose_replicates_disagree_gets_a_ratio_but_no_call():
    table = counted()
    table.loc[0, SAMPLES] = [3000, 30, 100, 110]
    found = make_labels(table, threads=1).iloc[0]
    assert np.isnan(found.nuclear) and found.nuclear_ratio > 2


FORMS = {
    "{}.htseq.txt": ("", "{gene}\t{count}\n", "__no_feature\t99999\n__ambiguous\t7\n"),
    "{}ReadsPerGene/ReadsPerGene.out.tab": (
        "".join(
            f"N_{name}\t9\t99999999\t9\n" for name in ("unmapped", "multimapping", "noFeature", "ambiguous")
        ),
        "{gene}\t5\t1\t{count}\n",
        "",
    ),
    "{}/quant.sf": (
        "Name\tLength\tEffectiveLength\tTPM\tNumReads\n",
        "{gene}\t900\t700.5\t3.3\t{count}.000\n",
        "",
    ),
    "{}/abundance.tsv": (
        "target_id\tlength\teff_length\test_counts\ttpm\n",
        "{gene}\t900\t700.5\t{count}\t3.3\n",
        "",
    ),
    "{}.genes.results": (
        "gene_id\ttranscript_id(s)\tlength\teffective_length\texpected_count\tTPM\tFPKM\n",
        "{gene}\ta,b\t900\t700.5\t{count}.00\t3.3\t2.2\n",
        "",
    ),
    "{}.txt": (
        "# Program:featureCounts v2.0.6\nGeneid\tChr\tStart\tEnd\tStrand\tLength\tAligned.bam\n",
        "{gene}\t1;1\t5;50\t9;90\t+;+\t46\t{count}\n",
        "",
    ),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_file_for_each_sample_gives_what_the_matrix_does(tmp_path, expected, name):
    (header, row, footer), table, paths = FORMS[name], counted(), []
    for sample in SAMPLES:
        paths.append(tmp_path / name.format(sample + "_" * name.startswith("{}R")))
        paths[-1].parent.mkdir(exist_ok=True)
        rows = (row.format(gene=gene, count=count) for gene, count in zip(GENES, table[sample], strict=True))
        paths[-1].write_text(header + "".join(rows) + footer)
    pd.testing.assert_frame_equal(make_labels(paths, max_padj=1), expected)


def test_a_sheet_names_the_fractions_of_featurecounts_columns(tmp_path, expected):
    table = counted().set_axis(
        ["Geneid", *(f"/data/nuclear_project/S{at}.sorted.bam" for at in (1, 10, 2, 3))], axis=1
    )
    table = table.assign(Chr="1", Start=1, End=9, Strand="+", Length=9)
    with pytest.raises(InputError, match=r"no sample is nuclear.*--samples"):
        make_labels(table)
    (sheet := tmp_path / "sheet.csv").write_text(
        "Sample,Fraction\nS3,cytosol\nS1,Nucleus\nS2,cytosol\nS10,nucleus\n"
    )
    pd.testing.assert_frame_equal(make_labels(table, samples=sheet, max_padj=1), expected)
    with pytest.raises(InputError, match="holds read counts"):
        make_labels(table, rule="fraction-ratio")
    sheet.write_text("sample,fraction\nS4,nucleus\n")
    with pytest.raises(InputError, match="line 2: S4 is not the name of exactly one sample"):
        make_labels(table, samples=sheet)


def test_what_could_be_counts_is_never_taken_for_fpkm(expected):
    estimated = counted().astype(dict.fromkeys(SAMPLES, float))
    estimated.loc[::2, SAMPLES] += 0.25
    for table in estimated, counted()[:8]:
        with pytest.raises(InputError, match="could hold read counts or FPKMs"):
            make_labels(table)
    assert make_labels(estimated, rule="counts", max_padj=1).nuclear.equals(expected.nuclear)


def test_isoforms_are_summed_under_the_one_with_most_reads(tmp_path, expected):
    rows = (
        f'1\t.\texon\t1\t{end}\t.\t+\t.\tgene_id "{gene}"; transcript_id "{gene}{end}";\n'
        for gene in GENES
        for end in (100, 900)
    )
    (annotation := tmp_path / "genes.gtf").write_text("".join(rows))
    whole = counted().set_index("gene")
    table = pd.concat(
        [(whole // 3).add_suffix("900", axis=0), (whole - whole // 3).add_suffix("100", axis=0)]
    )
    found = make_labels(table.rename_axis("transcript_id").reset_index(), annotation=annotation, max_padj=1)
    assert found["id"].tolist() == [f"{gene}100" for gene in GENES]
    assert found.nuclear_ratio.equals(expected.nuclear_ratio)


def test_samples_of_other_annotations_or_with_no_reads_are_refused():
    table = counted()
    with pytest.raises(InputError, match="one annotation"):
        make_labels(
            [table[["gene", "nuc_1"]], table[["gene", "cyto_1"]].assign(gene=lambda rows: "x" + rows.gene)]
        )
    with pytest.raises(InputError, match="nuc_2: has no reads"):
        make_labels(table.assign(nuc_2=0))
