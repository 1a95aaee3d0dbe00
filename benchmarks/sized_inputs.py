"""Inputs of any size, made from the reference data. Each file is written when it is first asked for."""

import gzip
import os
from functools import cached_property, wraps
from pathlib import Path

import numpy as np
import pandas as pd
from intron_score_speed import write_track
from motifs_speed import published_features
from timing import measure

DATA = Path(os.environ["RNAFATE_DATA"])
CHR19 = DATA / "introns/human/grch38_chr19"
CHR19_BASES = 58_617_616
MEAN_RNA = 1800
LINE = 60
COMPARTMENTS = ("nucleus", "cytosol", "er_membrane")


def kept(suffix):
    """Turn a method that writes `path` into one that returns it, named after the other arguments."""

    def decorate(write):
        @wraps(write)
        def path_of(self, *arguments):
            words = [word.stem if isinstance(word, Path) else str(word) for word in arguments]
            path = self.folder / ("-".join([write.__name__, *words]) + suffix)
            if not path.exists():
                write(self, partial := path.with_name(f"partial-{path.name}"), *arguments)
                partial.rename(path)
            return path

        return path_of

    return decorate


def _letters(fasta):
    return b"".join(line for line in gzip.decompress(fasta.read_bytes()).split(b"\n") if line[:1] != b">")


def _write_table(table, path):
    table.to_csv(path, sep="\t", index=False)


class Inputs:
    """A genome is `bases` of chr19, which is repeated as needed, cut into contigs of `contig_size`."""

    def __init__(self, folder):
        self.folder = folder

    @cached_property
    def _mrnas(self):
        return _letters(DATA / "localization/rnalight_mrna/train.fa.gz")

    @cached_property
    def _chr19(self):
        return _letters(CHR19 / "GRCh38.chr19.fa.gz")

    @cached_property
    def _gencode(self):
        """The rows of chr19's annotation, with where each one's transcript starts and ends."""
        names = ["contig", "source", "kind", "start", "end", "score", "strand", "phase", "attributes"]
        rows = pd.read_csv(CHR19 / "gencode.v30.chr19.exons.gtf.gz", sep="\t", names=names, comment="#")
        transcripts = rows.groupby(rows["attributes"].str.extract(r'transcript_id "([^"]+)')[0])
        return rows.assign(
            first=transcripts["start"].transform("min"), last=transcripts["end"].transform("max")
        )

    def _pieces(self, count, length):
        """Stretches of real mRNAs, of `length`, or without one of the lengths of a transcriptome."""
        random = np.random.default_rng(0)
        lengths = np.full(count, length) if length else 200 + random.exponential(MEAN_RNA - 200, count)
        starts = random.integers(len(self._mrnas) - lengths.astype(int))
        return (self._mrnas[at : at + int(size)] for at, size in zip(starts, lengths, strict=True))

    @kept(".fa")
    def rnas(self, path, count, length=0):
        """With no CDS in the headers, as an assembler gives them."""
        with path.open("wb") as fasta:
            fasta.writelines(b">t%d\n%b\n" % record for record in enumerate(self._pieces(count, length)))

    @kept(".tsv")
    def labels(self, path, count):
        """For `rnas(count)`, in another order. A-rich RNAs tend to be nuclear."""
        random = np.random.default_rng(1)
        share = np.array([piece.count(b"A") / len(piece) for piece in self._pieces(count, 0)])
        share += random.normal(0, 0.04, count)
        table = pd.DataFrame({"id": [f"t{at}" for at in range(count)], "nuclear": share > np.median(share)})
        _write_table(table.astype({"nuclear": int}).sample(frac=1, random_state=0), path)

    @kept(".tsv")
    def predictions(self, path, count):
        """For `rnas(count)`: real rows of `predict`, repeated under other ids."""
        measure("rnafate", "predict", self.rnas(min(count, 2000)), "--quiet", "-o", path)
        table = pd.read_csv(path, sep="\t").sample(count, replace=True, random_state=0)
        _write_table(table.assign(id=[f"t{at}" for at in range(count)]), path)

    @kept(".tsv")
    def important_kmers(self, path):
        _write_table(published_features(), path)

    @kept(".features")
    def feature_table(self, path, count, file_format):
        measure("rnafate", "featurize", self.rnas(count), "--format", file_format, "--quiet", "-o", path)

    @kept("")
    def deseq2_tables(self, path, genes):
        """A folder with one table for each compartment."""
        path.mkdir(exist_ok=True)
        random, ids = np.random.default_rng(0), [f"ENSG{gene:011}.{gene % 9 + 1}" for gene in range(genes)]
        for name in COMPARTMENTS:
            change, p = random.normal(size=genes), random.random(genes) ** 4
            columns = {"baseMean": 100, "log2FoldChange": change, "lfcSE": 0.3, "pvalue": p / 3, "padj": p}
            pd.DataFrame(columns, ids).to_csv(path / f"{name}.csv", float_format="%.5g")

    @kept(".fa")
    def genome(self, path, bases, contig_size=CHR19_BASES):
        """Plain, in lines of 60, with no index."""
        with path.open("wb") as fasta:
            for copy in range(-(-bases // CHR19_BASES)):
                letters = self._chr19[: bases - copy * CHR19_BASES]
                for number, start in enumerate(range(0, len(letters), contig_size)):
                    contig = letters[start : start + contig_size]
                    whole = len(contig) // LINE * LINE
                    lines = np.frombuffer(contig, np.uint8, whole).reshape(-1, LINE)
                    lines = np.pad(lines, ((0, 0), (0, 1)), constant_values=ord("\n"))
                    fasta.writelines([b">c%d_%d\n" % (copy, number), lines, contig[whole:], b"\n"])

    @kept(".gtf")
    def annotation(self, path, bases, contig_size=CHR19_BASES):
        """GENCODE's transcripts that lie within one contig of the `genome` of the same arguments."""
        with path.open("w") as gtf:
            for copy in range(-(-bases // CHR19_BASES)):
                rows = self._gencode[self._gencode["last"] <= bases - copy * CHR19_BASES]
                rows = rows[(rows["first"] - 1) // contig_size == (rows["last"] - 1) // contig_size]
                columns = (rows[name].tolist() for name in ("kind", "start", "end", "strand", "attributes"))
                for kind, start, end, strand, attributes in zip(*columns, strict=True):
                    number = (start - 1) // contig_size
                    span = f"{start - number * contig_size}\t{end - number * contig_size}"
                    named = attributes.replace('"ENS', f'"c{copy}_ENS')
                    gtf.write(f"c{copy}_{number}\tGENCODE\t{kind}\t{span}\t.\t{strand}\t.\t{named}\n")

    @kept(".tsv")
    def scores(self, path, bases):
        genome = "--genome", self.genome(bases)
        measure("rnafate", "intron-score", self.annotation(bases), *genome, "--quiet", "-o", path)

    @kept(".bed")
    def introns(self, path, bases):
        measure("rnafate", "intron-extract", self.annotation(bases), "--quiet", "-o", path)

    @kept(".txt")
    def shuffled(self, path, source):
        """The lines in random order, less comments."""
        lines = [line for line in source.read_bytes().splitlines(keepends=True) if line[:1] != b"#"]
        np.random.default_rng(0).shuffle(lines)
        path.write_bytes(b"".join(lines))

    @kept(".bed")
    def long_introns(self, path, count, length):
        """From a GT to an AG, in `genome(CHR19_BASES)`."""
        with path.open("w") as bed:
            for place in np.random.default_rng(0).integers(100_000, CHR19_BASES - 2 * length, count):
                start = self._chr19.find(b"GT", place)
                bed.write(f"c0_0\t{start}\t{self._chr19.find(b'AG', start + length) + 2}\t.\t0\t+\n")

    @kept(".bw")
    def conservation(self, path):
        """A value for each base of `genome(CHR19_BASES)`."""
        write_track(path, "c0_0", CHR19_BASES, np.random.default_rng(0))
