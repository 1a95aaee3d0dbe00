"""The tables of junctions that other programs write with a header, and how each counts its positions."""

from typing import NamedTuple

# What to add to a program's two positions to get BED's.
Shift = tuple[int, int]
AS_BED, INTRON_BASES, EXON_BASES = (0, 0), (-1, 0), (0, -1)  # the last two count from 1


class Caller(NamedTuple):
    """Columns are named in lower case."""

    mark: str  # a column that tells this table from the others
    ends: tuple[str, str, str]  # contig, start and end
    shift: Shift
    reads: str = ""
    strand: str = "strand"
    name: str = ""
    samples_after: str = ""  # every column after this one holds the reads of a sample


CALLERS = {
    "regtools annotate": Caller(
        "acceptors_skipped", ("chrom", "start", "end"), EXON_BASES, "score", name="name"
    ),
    "featureCounts": Caller(
        "site2_chr",
        ("site1_chr", "site1_location", "site2_location"),
        EXON_BASES,
        strand="site1_strand",
        samples_after="site2_strand",
    ),
    "Portcullis": Caller("refid", ("refname", "start", "end"), (0, 1), "nb_raw_aln", "consensus-strand"),
    "RSeQC": Caller(
        "read_count", ("chrom", "intron_st(0-based)", "intron_end(1-based)"), AS_BED, "read_count"
    ),
    "StringTie's i_data.ctab": Caller("i_id", ("chr", "start", "end"), INTRON_BASES, "rcount"),
    "IsoQuant": Caller("exclude_counts", ("chr", "start", "end"), INTRON_BASES, "include_counts"),
    "SQANTI3": Caller("junction_number", ("chrom", "genomic_start_coord", "genomic_end_coord"), INTRON_BASES),
    "recount3": Caller("left_motif", ("chromosome", "start", "end"), INTRON_BASES),
}
# Contig, two positions and a strand, with no header: only the splice motifs can tell these apart.
SITE_LISTS = {"HISAT2 or TopHat": (1, 0), "STAR's sjdbList or Intropolis": INTRON_BASES, "BED": AS_BED}
