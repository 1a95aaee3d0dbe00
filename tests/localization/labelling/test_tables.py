import gzip
import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnafate import InputError, UsageError, make_labels
from rnafate.formats.tables.labels import read_labels

G = [f"ENSG{number:011}" for number in range(8)]
# A change and an adjusted p-value for each gene.
NUCLEUS = [(2, 0.01), (0.1, 0.049), (-2, 0.01), (2, 0.05), (2, "NA"), (0, 0.01), (1, 0.001)]
CYTOSOL = [(-2, 0.01), (0.1, 0.5), (0.75, 0.01), (0.2, 0.9), (3, 0.001), (0, 0.9), (1, 0.001)]
BOTH = {G[0]: [1, 0], G[1]: [1, 0], G[2]: [0, 1], G[4]: [None, 1], G[6]: [1, 1]}
DESEQ2 = '"","baseMean","log2FoldChange","lfcSE","stat","pvalue","padj"', '"{id}",9,{change},0.2,1,0,{padj}'


@pytest.fixture
def write(tmp_path):
    def to_file(name, *lines):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("\n".join(lines) + "\n")
        return tmp_path / name

    return to_file


def results(values, layout=DESEQ2, ids=G):
    rows = [
        layout[1].format(id=ids[at], symbol=f"SYM{at}", number=at + 1, change=change, padj=padj)
        for at, (change, padj) in enumerate(values)
    ]
    return [layout[0], *rows] if layout[0] else rows


@pytest.fixture
def pair(write):
    return [write("nucleus.csv", *results(NUCLEUS)), write("cytosol.csv", *results(CYTOSOL))]


def by_id(labels):
    labels = labels.set_index("id").drop(columns="gene_id", errors="ignore")
    return {name: [None if np.isnan(cell) else cell for cell in row] for name, row in labels.iterrows()}


def nuclear(labels):
    return dict(zip(labels["id"], labels["nuclear"], strict=True))


def enriched(*ids):
    return pd.DataFrame({"id": ids, "nucleus_log2FC": 1.0, "nucleus_padj": 0.001})


def test_the_default_is_a_positive_change_under_five_percent_and_na_is_unknown(rnafate, pair):
    out = rnafate("labels", *pair).out
    assert out.startswith(f"id\tnucleus\tcytosol\n{G[0]}\t1\t0\n")
    assert by_id(pd.read_csv(io.StringIO(out), sep="\t")) == BOTH


def test_a_slight_depletion_is_written_as_a_plain_zero(rnafate, write):
    table = write("t.csv", "id,nuc_logFC,nuc_FDR,cyto_logFC,cyto_FDR", "a,1,0.01,-0.1,0.9")
    assert rnafate("labels", table).out == "id\tnuc\tcyto\na\t1\t0\n"


def test_thresholds_are_options_and_the_least_change_is_included(pair):
    assert by_id(make_labels(pair, min_log2fc=0.75)) == {name: BOTH[name] for name in BOTH if name != G[1]}
    assert by_id(make_labels(pair, max_padj=0.01)).keys() == {G[4], G[6]}
    assert by_id(make_labels(pair, min_log2fc=0.75, max_padj=1))[G[4]] == [1, 1]
    assert by_id(make_labels(pair, keep_unenriched=True)) == BOTH | {G[3]: [0, 0], G[5]: [0, 0]}


def test_collapsing_drops_and_counts_what_is_on_both_sides(rnafate, pair):
    printed = rnafate("labels", *pair, "--collapse")
    assert printed.out == f"id\tnuclear\n{G[0]}\t1\n{G[1]}\t1\n{G[2]}\t0\n{G[4]}\t0\n"
    assert "dropped 1 RNA found on both sides" in printed.err


def test_a_lone_contrast_takes_the_depleted_as_negatives(write):
    table = write("DESeq2_Cytosol_vs_nucleus_results.csv", *results(CYTOSOL))
    labels = make_labels(table)
    assert list(labels.columns) == ["id", "cytosol"]
    assert by_id(labels) == {G[0]: [0], G[2]: [1], G[4]: [1], G[6]: [1]}
    assert nuclear(make_labels(table, collapse=True)) == {G[0]: 1, G[2]: 0, G[4]: 0, G[6]: 0}


@pytest.mark.parametrize(
    "layout",
    [
        ("logFC\tlogCPM\tF\tPValue\tFDR", "{id}\t{change}\t3\t1\t0\t{padj}"),
        ("logFC AveExpr t P.Value adj.P.Val B", "{id} {change} 3 1 0 {padj} 1"),
        ("Table S2\n\nGene;Ensembl;log₂(Fold Change);Adjusted p-value", "{symbol};{id};{change};{padj}"),
        (",symbol,accession,Log2 FC,lfc SE,q-value", "{number},{symbol},{id},{change},1,{padj}"),
        ("gene,avg_log2FC,p_val,p_val_adj,-log10(FDR)", "{id},{change},0,{padj},7"),
        ("GeneID\tBase mean\tlog2(FC)\tP-value\tP-adj", "{id}\t1\t{change}\t0\t{padj}"),
        ("", "{id}\t10.5\t{change}\t0.2\t1\t1e-9\t{padj}"),
    ],
    ids=["edgeR", "limma", "supplement", "numbered", "Seurat", "Galaxy", "Galaxy without a header"],
)
def test_other_layouts_give_the_same_labels(write, layout):
    tables = [write("1.dat", *results(NUCLEUS, layout)), write("2.dat", *results(CYTOSOL, layout))]
    assert by_id(make_labels(tables, names=["Nucleus", "cytosol"])) == BOTH


def test_wide_stacked_and_pandas_tables_give_the_same_labels(write, pair):
    rows = [
        ",".join(map(str, [name, *one, *two])) for name, one, two in zip(G, NUCLEUS, CYTOSOL, strict=False)
    ]
    for header in (
        "Nucleus_log2FC,Nucleus_FDR,logFC.cytosol,padj (cytosol)",
        "nucleus,nucleus_padj,cytosol,cytosol_padj",
    ):
        assert by_id(make_labels(write("wide.csv", f"id,{header}", *rows))) == BOTH
    frames = [pd.read_csv(path, index_col=0) for path in pair]
    assert by_id(make_labels(frames, names=["nucleus", "cytosol"])) == BOTH
    stacked = pd.concat(
        [frames[0].assign(contrast="nucleus vs all"), frames[1].assign(contrast="cytosol vs all")]
    )
    assert by_id(make_labels(stacked)) == BOTH


def test_a_p_value_given_as_a_bound_is_under_it(write):
    table = write("nucleus.csv", "id,logFC,FDR", "a,1,<0.05", "b,1,0.05", "c,-1,< 2.2e-16")
    assert by_id(make_labels(table)) == {"a": [1], "c": [0]}


def test_versions_and_symbols_meet_across_tables(write):
    first = results(NUCLEUS, ("symbol,ensembl,logFC,FDR", "{symbol},{id},{change},{padj}"))
    for ids in ([f"{name}.7" for name in G], [f"SYM{at}" for at in range(8)]):
        tables = [write("nucleus.csv", *first), write("cytosol.csv", *results(CYTOSOL, ids=ids))]
        assert by_id(make_labels(tables)) == BOTH


@pytest.mark.parametrize(
    ("name", "lines", "options", "message"),
    [
        ("dataset_1.dat", results(NUCLEUS), {}, "cannot tell its compartment"),
        ("nucleus.csv", ["id,logFC,PValue", "a,1,0.01"], {}, "no adjusted p-values"),
        ("nucleus.csv", ["id,logFC", "a,1"], {"min_log2fc": 1, "max_padj": 0.1}, "no adjusted p-values"),
        ("nucleus.csv", ["id,fold change,FDR", "a,2,0.01"], {}, "no log2 fold changes"),
        ("nucleus.csv", ["id,logFC,FDR", "a,2,0.01", "b,2,3.5"], {}, "line 3: FDR should be from 0 to 1"),
        ("nucleus.csv", ["id,logFC,FDR", "a,2,0.01", ",2,0.1"], {}, "line 3: the id is missing"),
        ("nucleus.csv", ["baseMean,logFC,FDR", "10.5,2.5,0.01"], {}, "no column of gene or transcript ids"),
        ("nucleus.csv", ["id,logFC,FDR"], {}, "no rows"),
        ("nucleus.csv", ["id,logFC,FDR", "a,2,0.9"], {}, "passes the thresholds"),
        ("t.csv", ["id,logFC,logFC_shrunk,FDR", "a,2,1,0.01"], {}, "cannot tell the compartments"),
        ("t.csv", ["id,logFC.er,logFC.nuc,FDR", "a,2,1,0.01"], {}, "cannot tell which of FDR"),
        ("t.csv", ["id,nucleus,cytosol", "a,2,1"], {}, "give --rule"),
        ("t.csv", ["id,nucl_A,cyto_A", "a,2,-1"], {}, "line 2: cyto_A should be an amount"),
        ("t.csv", ["id,nuc_mean,nuc_sd,cyto_mean", "a,2,1,1"], {}, "not all one measure"),
        ("t.csv", ["id,P1_A,cyto_A", "a,2,1"], {}, "no nuclear fraction"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused(write, name, lines, options, message):
    with pytest.raises(InputError, match=message):
        make_labels(write(name, *lines), **options)


def test_files_of_one_vague_name_are_not_taken_for_one_compartment(write):
    with pytest.raises(InputError, match="also called out"):
        make_labels([write("a/out.csv", *results(NUCLEUS)), write("b/out.csv", *results(CYTOSOL))])


def test_an_unknown_side_is_asked_for(pair):
    options = {"names": ["speckle_1", "P-body"], "collapse": True}
    with pytest.raises(UsageError, match="whether speckle_1 is nuclear or cytoplasmic"):
        make_labels(pair, **options)
    stated = make_labels(pair, nuclear="Speckle 1", cytoplasmic="p_body", **options)
    assert stated.equals(make_labels(pair, collapse=True))


@pytest.fixture
def atlas(write):
    values = [(-3, -2.5, 9), (-1, -3, -9), (0.5, "NA", -9), (1, -1, 9), ("NA", "NA", 5)]
    rows = [
        f"{G[at]},{line},{kind},{value if kind == 'CNRCI' else 50},SYM{at},nc"
        for at, three in enumerate(values)
        for line, value in zip(("HepG2", "HT1080", "H1.hESC"), three, strict=True)
        for kind in ("CNRCI", "RCIc")
    ]
    return write("atlas.csv", "ENSEMBL ID,Data Source,Data Type,Value,Gene Name,Coding Type", *rows)


def test_rci_is_the_mean_over_lines_less_h1_and_its_bounds_are_excluded(atlas):
    assert nuclear(make_labels(atlas)) == {G[0]: 1, G[2]: 0}
    assert nuclear(make_labels(atlas, nuclear_rci=-1, cytoplasmic_rci=-1)) == {
        G[0]: 1,
        G[1]: 1,
        G[2]: 0,
        G[3]: 0,
    }
    everything = make_labels(atlas, rule="rci", exclude_cell_lines="none")
    assert nuclear(everything) == {G[0]: 0, G[1]: 1, G[2]: 1, G[3]: 0, G[4]: 0}
    with pytest.raises(UsageError, match="no cell line is called K562"):
        make_labels(atlas, exclude_cell_lines=["K562"])


@given(st.lists(st.lists(st.integers(0, 4), min_size=8, max_size=8), max_size=20))
def test_the_fraction_ratio_equals_whole_number_arithmetic(rows):
    rows = [[0] * 6 + [5, 5], *rows]
    columns = [f"{name}_{replicate}" for name in ("cyto", "insol", "membr", "nucl") for replicate in "AB"]
    expected = {}
    for at, row in enumerate(rows):
        outside, inside = max(sum(row[start : start + 2]) for start in (0, 2, 4)), sum(row[6:])
        if max(outside, inside) >= 2 and not 2 * (outside + inside) <= 5 * outside <= 3 * (outside + inside):
            expected[f"g{at}"] = inside > outside
    table = pd.DataFrame(rows, [f"g{at}" for at in range(len(rows))], columns)
    assert nuclear(make_labels(table)) == expected


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("Nuc1,Nuc2,Cyt1,Cyt2", {}),
        ("HeLa nuclear rep1 FPKM,HeLa nuclear rep2 FPKM,HeLa cytosol rep1 FPKM,HeLa cytosol rep2 FPKM", {}),
        ("P1_a,P1_b,S1_a,S1_b", {"nuclear": "P1", "cytoplasmic": "S1"}),
    ],
)
def test_replicates_are_found_however_they_are_numbered(write, header, options):
    table = write("t.csv", f"gene,{header}", "a,9,1,2,2", "b,0,4,4,NA", "c,NA,NA,9,9")
    assert nuclear(make_labels(table, **options)) == {"a": 1, "b": 0}


def test_sources_merge_and_conflicts_are_dropped_and_counted(rnafate, write, pair, atlas):
    fractions = write("f.csv", "gene_id,cyto_A,nucl_A", f"{G[1]},9,1", f"{G[2]},9,1", f"{G[7]},1,9")
    printed = rnafate("labels", *pair, atlas, fractions, "--collapse")
    assert printed.out == f"id\tnuclear\n{G[0]}\t1\n{G[2]}\t0\n{G[4]}\t0\n{G[7]}\t1\n"
    assert "nuclear: dropped the label of 1 RNA," in printed.err


ISOFORMS = [  # gene, transcript, length, CDS length, tag
    ("ENSG1.4", "ENST11.1", 900, 600, "basic"),
    ("ENSG1.4", "ENST12.1", 300, 90, "Ensembl_canonical"),
    ("ENSG2.1", "ENST21.1", 900, 90, ""),
    ("ENSG2.1", "ENST22.1", 600, 300, ""),
    ("ENSG3.1", "ENST31.1", 200, 0, ""),
    ("ENSG3.1", "ENST32.1", 400, 0, ""),
]


@pytest.fixture(params=["gtf", "gff3"])
def annotation(request, write):
    lines = []
    for gene, name, length, cds, tag in ISOFORMS:
        parts = [("exon", length)] + [("CDS", cds)] * bool(cds)
        about = (
            f'gene_id "{gene}"; transcript_id "{name}"; gene_name "SYM{gene[4]}"; tag "CCDS"; tag "{tag}";'
        )
        if request.param == "gff3":
            own = f"ID={name};gene_id={gene};gene_name=SYM{gene[4]};tag=CCDS,{tag}"
            lines.append(f"1\t.\ttranscript\t1\t{length}\t.\t+\t.\t{own}")
            about = f"Parent={name}"
        lines += [f"1\t.\t{kind}\t1\t{end}\t.\t+\t0\t{about}" for kind, end in parts]
    return write("annotation.dat", *lines)


def test_a_gene_gets_its_tagged_transcript_else_the_longest_cds_else_the_longest(annotation, caplog):
    labels = make_labels(enriched("ENSG1", "SYM2", "ENSG3.9", "ENSG4"), annotation=annotation)
    assert labels["id"].tolist() == ["ENST12.1", "ENST22.1", "ENST32.1"]
    assert labels["gene_id"].tolist() == ["ENSG1.4", "ENSG2.1", "ENSG3.1"]
    assert "the annotation has 3 of this table's 4 ids" in caplog.text
    assert read_labels(labels).names == ["nucleus"]


def test_abundance_wins_over_tags_where_a_gene_has_any(annotation, write):
    header = "Name\tLength\tEffectiveLength\tTPM\tNumReads"
    salmon = write(
        "quant.sf", header, "ENST11.1|ENSG1.4|\t9\t9\t5\t1", "ENST12\t99\t99\t1\t9", "ENST31\t9\t9\t0\t0"
    )
    labels = make_labels(enriched("ENSG1", "ENSG3"), annotation=annotation, abundances=salmon)
    assert labels["id"].tolist() == ["ENST11.1", "ENST32.1"]


def test_an_isoform_keeps_its_own_label_and_lends_it_to_no_other(annotation):
    table = enriched("ENST11", "ENST12", "ENST31").assign(nucleus_log2FC=[1, -1, 1])
    assert by_id(make_labels(table, annotation=annotation)) == {"ENST12.1": [0], "ENST31.1": [1]}


def test_the_wrong_annotation_is_refused(annotation):
    with pytest.raises(InputError, match="only 0 of this table's 1 id "):
        make_labels(enriched("ENSMUSG1"), annotation=annotation)


def test_the_tags_of_a_piped_annotation_are_read(rnafate, annotation, write, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(annotation.read_bytes()))))
    table = write("nucleus.csv", "id,logFC,FDR", "ENSG1,1,0.01")
    assert "ENST12.1" in rnafate("labels", table, "--annotation", "-").out


def test_labels_feed_train_and_evaluate_as_they_are(rnafate, test_data, tmp_path):
    subprocess.run([sys.executable, test_data / "make_experiment.py", tmp_path], check=True)
    fasta, labels, model, scores = (
        tmp_path / name for name in ("transcripts.fa", "labels", "model", "scores")
    )
    tables = sorted(tmp_path.glob("*.csv"))
    rnafate("labels", *tables, "--collapse", "--annotation", tmp_path / "annotation.gtf", "-o", labels)
    header, *rows = labels.read_text().splitlines(keepends=True)
    labels.write_text("".join([header, *rows[:200]]))
    rnafate("train", fasta, "--labels", labels, "--folds", 2, "--threads", 1, "-o", model)
    rnafate("predict", fasta, "--model", model, "-o", scores)
    labels.write_text("".join([header, *rows[200:]]))
    found = pd.read_csv(io.StringIO(rnafate("evaluate", scores, "--labels", labels).out), sep="\t")
    assert set(found["label"]) == {"nuclear"}
    assert found.set_index("metric")["value"]["auroc"] > 0.8


def test_rnalights_rule_on_apex_seq_gives_rnalights_labels(shared_data):
    folder = shared_data / "localization"
    ours = make_labels(folder / "quantitative/apex_seq_log2fc.tsv.gz", min_log2fc=0.75, collapse=True)
    theirs = pd.concat(
        pd.read_csv(folder / f"rnalight_mrna/{part}.tsv.gz", sep="\t") for part in ("train", "test")
    )
    both = ours.merge(theirs, left_on="id", right_on="gene_id")
    assert len(both) > 2000
    assert (both["nuclear_x"] == both["nuclear_y"]).all()
