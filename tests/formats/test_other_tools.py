"""What other programs and databases write gives the result of the plain file."""

import gzip
import io
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pysam
import pytest

import rnafate as api
from rnafate.formats.annotation.read import read_structures
from rnafate.formats.expression.experiments import read_abundances
from rnafate.formats.motifs.databases import read_motifs
from rnafate.formats.tables.labels import read_labels
from rnafate.formats.transcripts import read_transcripts

CASES = Path(__file__).parent.parent / "cases"
CONTIG, INTRONS = "chr19_slice", [(241202, 241270), (241395, 241486)]


@pytest.fixture
def genome(test_data):
    return test_data / "genome.fa.gz"


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "file").write_text(text)
        return tmp_path / "file"

    return save


def table(header, row, start=0, end=0):
    """Both introns, with `start` and `end` added to BED's positions."""
    rows = [row.format(c=CONTIG, s=low + start, e=high + end) for low, high in INTRONS]
    return "".join(line.replace(" ", "\t") + "\n" for line in [*filter(None, [header]), *rows])


JUNCTIONS = {
    "regtools annotate": ((CASES / "regtools_annotate.tsv").read_text(), 57),
    "regtools from a spreadsheet": (
        "My junctions\n" + (CASES / "regtools_annotate.tsv").read_text().replace("\t", ";"),
        57,
    ),
    "HISAT2": ((CASES / "hisat2_splice_sites.txt").read_text(), None),
    "AUGUSTUS hints": ((CASES / "intron_rows.gff3").read_text(), 57),
    "hints of one read": (table("", "{c} b2h intron {s} {e} 0 . . pri=4;src=E", 1), 1),
    "GeneMark": (table("", "{c} STAR intron {s} {e} 57 + . .", 1), 57),
    "STAR sjdbList": (table("", "{c} {s} {e} +", 1), None),
    "STAR sjdbList.fromGTF": (table("", "{c} {s} {e} + 12", 1), None),
    "BED4 with a strand": (table("", "{c} {s} {e} +"), None),
    "Intropolis": (table("", "{c} {s} {e} + GT AG 4,9 50,7", 1), 57),
    "featureCounts": (
        table(
            "PrimaryGene SecondaryGenes Site1_chr Site1_location Site1_strand Site2_chr Site2_location "
            "Site2_strand a.bam b.bam",
            "G NA {c} {s} NA {c} {e} NA 50 7",
            end=1,
        ),
        57,
    ),
    "Portcullis": (
        table(
            "index refid refname reflen start end consensus-strand nb_raw_aln",
            "0 0 {c} 9 {s} {e} + 57",
            end=-1,
        ),
        57,
    ),
    "RSeQC": (
        table("chrom intron_st(0-based) intron_end(1-based) read_count annotation", "{c} {s} {e} 57 x"),
        57,
    ),
    "Ballgown": (
        table("i_id chr strand start end rcount ucount mrcount", "1 {c} + {s} {e} 57 50 55.00", 1),
        57,
    ),
    "IsoQuant": (
        table(
            "#chr start end strand flags gene_ids group_id include_counts exclude_counts",
            "{c} {s} {e} + IU G NA 57 3",
            1,
        ),
        57,
    ),
    "LeafCutter": (table("a b", "{c}:{s}:{e}:clu_1_+ 50 7", end=1), 57),
    "LeafCutter's ratios": (table("chrom a b", "{c}:{s}:{e}:clu_1_+ 50/90 7/9", end=1), 57),
    "GTEx": (table("#1.2\n2 2\nName Description a b", "{c}_{s}_{e} ENSG1 50 7", 1), 57),
    "PAF": (
        f"r\t185\t0\t185\t-\t{CONTIG}\t9\t241172\t241516\t9\t9\t60\ttp:A:P\tts:A:-\tcg:Z:30M68N125M91N30M\n",
        1,
    ),
    "SAM with no header": (f"r\t0\t{CONTIG}\t241173\t60\t30M68N125M91N30M\t*\t0\t0\t*\t*\n", 1),
}


@pytest.mark.parametrize(("text", "reads"), JUNCTIONS.values(), ids=JUNCTIONS)
def test_junctions_of_every_program_are_the_same_introns(text, reads, saved, genome):
    found = api.extract_introns(saved(text), genome)
    assert found[["start", "end", "strand"]].to_numpy().tolist() == [[*span, "+"] for span in INTRONS]
    assert found["support"].tolist() == [reads] * 2 if reads else found["support"].isna().all()


def test_a_list_of_sites_is_scored_but_is_ambiguous_without_a_genome(genome):
    assert api.score_introns(CASES / "hisat2_splice_sites.txt", genome)["call"].tolist() == ["real"] * 2
    with pytest.raises(api.InputError, match=r"HISAT2.*--genome"):
        api.extract_introns(CASES / "hisat2_splice_sites.txt")


def test_sqanti3_junctions_are_those_of_its_assembly(shared_data):
    folder = shared_data / "introns/human/grch38_chr22_no_sequence"
    theirs, own = (
        set(api.extract_introns(folder / f"UHR_chr22.{name}.gz")["name"])
        for name in ("sqanti3_junctions.tsv", "isoseq.gtf")
    )
    assert len(theirs & own) > 0.95 * len(theirs) > 1000


def test_sam_without_a_header_is_filtered_as_it_came(rnafate, genome, saved, tmp_path):
    good = (CASES / "headerless.sam").read_text()
    path = saved("@PG\tID:x\n" + good + good.replace("30M68N", "30M75N"))
    rnafate("intron-score", path, "--genome", genome, "-o", tmp_path / "scores")
    assert rnafate("intron-filter", path, "--scores", tmp_path / "scores").out == "@PG\tID:x\n" + good


def test_cram_is_read_without_its_genome_and_filtered_with_it(rnafate, genome, tmp_path):
    plain, cram = tmp_path / "own.fa", tmp_path / "reads.cram"
    plain.write_bytes(gzip.decompress(genome.read_bytes()))
    with pysam.FastaFile(plain) as fasta:
        header = pysam.AlignmentHeader.from_references([CONTIG], fasta.lengths)
        bases = [
            fasta.fetch(CONTIG, 241172, 241202) + fasta.fetch(CONTIG, at, at + 30) for at in (241270, 241277)
        ]
    with pysam.AlignmentFile(cram, "wc", header=header, reference_filename=str(plain)) as written:
        for skip, letters in zip((68, 75), bases, strict=True):
            line = f"r{skip}\t0\t{CONTIG}\t241173\t60\t30M{skip}N30M\t*\t0\t0\t{letters}\t*\tXS:A:+"
            written.write(pysam.AlignedSegment.fromstring(line, header))
    plain = plain.rename(tmp_path / "moved.fa")
    assert api.extract_introns(cram)["name"].tolist() == [
        f"{CONTIG}:241203-{end}:+" for end in (241270, 241277)
    ]
    rnafate("intron-score", cram, "--genome", genome, "-o", tmp_path / "scores")
    filtering = "intron-filter", cram, "--scores", tmp_path / "scores", "-o", tmp_path / "clean.cram"
    assert "--genome" in rnafate(*filtering, code=2).err
    (other := tmp_path / "other.fa").write_text(plain.read_text().replace("ACG", "ATG"))
    assert "another genome" in rnafate(*filtering, "--genome", other, code=1).err
    rnafate(*filtering, "--genome", genome)
    with pysam.AlignmentFile(tmp_path / "clean.cram", reference_filename=str(plain)) as kept:
        assert kept.is_cram
        assert [read.query_sequence for read in kept] == [bases[0].upper()]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("c\tx\tcDNA_match\t1\t90\t.\t+\t.\tID=a;Target=a 1 90\n", "holds no transcripts"),
        ('c\tx\tgene\t1\t90\t.\t+\t.\tgene_id "a";\n', "holds no transcripts"),
        ("@HD\tVN:1.6\nr\t4\t*\t0\t0\t*\t*\t0\t0\tACGT\t*\n", "not aligned"),
        ("r\t9\t0\t9\t+\tc\t99\t0\t9\t9\t9\t60\ttp:A:P\n", "minimap2 with -c"),
        ("NM_1\tchr1\t+\t10\t900\t10\t900\t2\t10,500,\t90,900,\n", "genePred"),
    ],
)
def test_a_file_that_would_yield_nothing_is_an_error(text, cause, saved):
    with pytest.raises(api.InputError, match=cause):
        api.extract_introns(saved(text))


@pytest.mark.parametrize(
    ("name", "change", "length"),
    [
        ("tair_protein_parent.gff3", ("", ""), 496),
        ("tair_protein_parent.gff3", ("\tprotein\t", "\tpolypeptide\t"), 496),
        ("tair_protein_parent.gff3", ("G1.1,G1.1-Protein;", "G1.1,G1"), 496),
        ("utr_beyond_exons.gff3", ("", ""), 497),
    ],
)
def test_rows_that_are_no_transcript_make_none(name, change, length, saved):
    path = saved((CASES / name).read_text().replace(*change))
    assert [sum(one.exon_lengths) for one in read_structures(path)] == [length]


@pytest.mark.skipif(not shutil.which("gffread"), reason="gffread is not installed")
def test_a_utr_beyond_the_exons_is_read_as_gffread_does():
    path = CASES / "utr_beyond_exons.gff3"
    cells = subprocess.run(["gffread", "--bed", path], capture_output=True, check=True).stdout.split()
    assert read_structures(path)[0].exons == ((int(cells[1]), int(cells[2])),)


@pytest.mark.parametrize(("name", "lines"), [("braker_bare_ids.gtf", 7), ("tair_protein_parent.gff3", 0)])
def test_all_rows_of_a_removed_transcript_go(name, lines, tmp_path):
    scores = api.extract_introns(CASES / name).assign(known=0)
    scores["call"] = np.where(scores["end"] == (241277 if lines else 241270), "artifact", "real")
    api.filter_annotation(CASES / name, scores, tmp_path / "clean")
    assert (tmp_path / "clean").read_text().splitlines() == (CASES / name).read_text().splitlines()[:lines]


@pytest.mark.parametrize(
    "header",
    [
        "ENSG00000105607|ENSG00000105607.3|ENST00000590445|ENST00000590445.4",
        "GCDH|ENST00000590445",
        "hg38_knownGene_ENST00000590445.5 range=chr19:1-2",
        "hg38_wgEncodeGencodeCompV44_ENST00000590445.5",
        "ENST00000590445.5_ENSG00000105607.3",
        "ENST00000590445::chr19:1-2(+)",
        "NM_000001.2 Homo sapiens (AAA), mRNA",
        "gi|12|ref|NM_000001.2|",
        "lcl|NC_000019.10_mrna_NM_000001.2_7 [gene=AAA]",
        "hg38_ncbiRefSeq_NM_000001.2",
    ],
)
def test_an_id_is_matched_however_it_is_spelled(header, saved, test_data):
    sequence = (CASES / "biomart_header.fa").read_text().partition("\n")[2]
    annotation = CASES / "refseq_rna_ids.gff3" if "NM_" in header else test_data / "annotation.gff3.gz"
    [transcript] = read_transcripts(saved(f">{header}\n{sequence}"), annotation)
    assert len(transcript.junctions) == 4


@pytest.mark.parametrize(
    "text",
    [
        (CASES / "bambu_counts_transcript.txt").read_text(),
        "TXNAME\tGENEID\ts1\nSTRG.2.2\tENSG00000000002\t50\nSTRG.2.1\tENSG00000000002\t1\n",
        "gene_ID\ttranscript_ID\tannot_gene_id\tannot_transcript_id\ts1\n1\t1\tG\tSTRG.2.2\t50\n",
        "#feature_id\tcount\nSTRG.2.2\t50\n__ambiguous\t9\n",
        "tname\tlen\tnum_reads\nSTRG.2.2\t900\t50\n",
        "transcript_name\traw\test_count\ttpm\nSTRG.2.2\t0.1\t9\t50\n",
        "tracking_id\tgene_id\tlength\tFPKM\nSTRG.2.2\tSTRG.2\t900\t50\n",
    ],
)
def test_a_quantifier_s_transcript_column_is_the_id(text, saved):
    assert read_abundances(saved(text))["STRG.2.2"] == 50


@pytest.mark.parametrize(
    "text", ["Sequence unavailable", "No UTR is annotated for this transcript", "None", "nan", "NA", "*"]
)
def test_a_placeholder_keeps_its_row(text, saved):
    fasta = (CASES / "biomart_unavailable.fa").read_text().replace("Sequence unavailable", text)
    rows = api.predict(saved(fasta.rstrip() + "\n[success]\n"))
    assert rows["status"].tolist() == ["ok", "empty"]
    assert rows["p_nuclear"].isna().tolist() == [False, True]


ONE_HOT = np.eye(4, dtype=int)[[0, 1, 2, 3, 0]]
POSITIONS = ["\t".join(map(str, row)) for row in ONE_HOT]
BASES = [" ".join(map(str, row)) for row in 10 * ONE_HOT.T]
MOTIFS = {
    "meme.txt": ((CASES / "meme_txt_dashes.txt").read_text(), "ACGUA", ()),
    "HOMER": (">ACGUA\t1-ACGUA,BestGuess:x(0.9)\t5.1\t-20\t0\tT:9\n" + "\n".join(POSITIONS), "1-ACGUA", ()),
    "HOMER, known": (">ACGTA\tP(Zf)/cells/Homer\t5.1\n" + "\n".join(POSITIONS), "P(Zf)/cells/Homer", ("P",)),
    "JASPAR": (
        ">MA1.1\tP::Q\n" + "".join(f"{base}  [ {row} ]\n" for base, row in zip("ACGT", BASES, strict=True)),
        "MA1.1",
        ("P", "Q"),
    ),
    "JASPAR's pfm": (">MA1.1 P\n" + "\n".join(BASES), "MA1.1", ("P",)),
    "a bare pfm": ("\n".join(BASES), "file", ()),
    "TRANSFAC": (
        "AC MA1.1\nXX\nID P\nXX\nPO\tA\tC\tG\tT\n"
        + "".join(f"0{at}\t{row}\n" for at, row in enumerate(POSITIONS, 1))
        + "XX\n//\n",
        "MA1.1",
        ("P",),
    ),
}


@pytest.mark.parametrize(("text", "name", "proteins"), MOTIFS.values(), ids=MOTIFS)
def test_motifs_of_every_program_are_the_same_matrix(text, name, proteins, saved):
    [motif] = read_motifs(saved(text))
    assert (motif.id, motif.proteins, motif.matrix.tolist()) == (name, proteins, ONE_HOT.tolist())


def test_a_jaspar_motif_that_is_cut_short_is_an_error(saved):
    with pytest.raises(api.InputError, match="JASPAR"):
        read_motifs(saved(MOTIFS["JASPAR"][0] + ">MA2.1 R\nA [ 1 2 3 4 ]\n"))


def test_a_spreadsheet_s_total_is_no_record(saved):
    assert list(read_labels(saved("id,nuclear\na,1\nb,0\nc,1\n,\nTotal,2\n")).ids) == ["a", "b", "c"]


def test_bambu_s_counts_choose_the_isoform(rnafate, test_data):
    options = (
        "--annotation",
        test_data / "assembly.gtf",
        "--abundances",
        CASES / "bambu_counts_transcript.txt",
    )
    out = rnafate("labels", CASES / "bambu_nucleus.csv", "--name", "nucleus", *options).out
    assert pd.read_table(io.StringIO(out))["id"].tolist() == ["STRG.2.2", "STRG.1.1"]
