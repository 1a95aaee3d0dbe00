"""Time predict, k-mer counting and train, beside RNAlight's counting step and pykmertools."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pykmertools
from timing import LOCALIZATION as DATA
from timing import measure

from rnafate.formats.transcripts import read_transcripts
from rnafate.sequence.kmers import count_kmers

RNALIGHT_COUNTING = """
import gzip, itertools, sys
kmers = ["".join(letters) for size in (3, 4, 5) for letters in itertools.product("ACGT", repeat=size)]
[[line.count(kmer) for kmer in kmers] for line in gzip.open(sys.argv[1], "rt") if line[0] != ">"]
"""


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def compare_counting(sequences):
    """Both start from text, and may use every core."""
    counters = [pykmertools.OligoComputer(size) for size in (3, 4, 5)]
    theirs = min(
        seconds(lambda: [one.vectorise_batch(sequences, False, False) for one in counters]) for _ in range(3)
    )
    ours = min(seconds(lambda: count_kmers([text.encode() for text in sequences])) for _ in range(3))
    megabases = sum(map(len, sequences)) / 1e6
    rates = f"{megabases / ours:.0f} Mb/s; pykmertools {megabases / theirs:.0f} Mb/s"
    print(f"k-mers: {rates}; {theirs / ours:.1f}x")


def write_transcriptome(path, sequences, count=250_000, mean_length=1800):
    """Pieces of real RNAs with no CDS in the headers, as an assembler would give them."""
    random, pool = np.random.default_rng(0), "".join(sequences)
    lengths = (200 + random.exponential(mean_length - 200, count)).astype(int)
    with path.open("w") as fasta:
        for number, (start, length) in enumerate(
            zip(random.integers(0, len(pool) - 50_000, count), lengths, strict=True)
        ):
            fasta.write(f">t{number}\n{pool[start : start + length]}\n")


def main():
    mrnas = DATA / "rnalight_mrna/train.fa.gz"
    sequences = [one.sequence.decode() for one in read_transcripts(mrnas)]
    ours = measure("rnafate-predict", mrnas, "--quiet", repeats=3)
    theirs = measure(sys.executable, "-c", RNALIGHT_COUNTING, mrnas)
    print(f"predict, 4,644 mRNAs: {ours}; RNAlight's counting {theirs}; {theirs.seconds / ours.seconds:.1f}x")
    compare_counting(sequences)
    with tempfile.TemporaryDirectory() as scratch:
        fasta = Path(scratch) / "in.fa"
        fasta.write_text(f">one\n{sequences[0]}\n")
        print(f"predict, one RNA: {measure('rnafate-predict', fasta, '--quiet', repeats=3)}")
        write_transcriptome(fasta, sequences)
        print(f"predict, 250,000 RNAs: {measure('rnafate-predict', fasta, '--quiet')}")
        for name in ("rnalight_lncrna", "rnalight_mrna", "rnagps"):
            labels = () if name == "rnagps" else ("--label-column=nuclear",)
            given = DATA / name / "train.fa.gz", "--labels", DATA / name / "train.tsv.gz", *labels
            print(f"train, {name}: {measure('rnafate-train', *given, '-o', fasta, '--quiet')}")
        genes = DATA / "genome_wide"
        given = genes / "genes.fa.gz", "--annotation", genes / "genes.bed12.gz"
        labels = "--labels", genes / "encode_fractions.tsv.gz", "--label-column=median"
        print(f"train, every gene: {measure('rnafate-train', *given, *labels, '-o', fasta, '--quiet')}")


if __name__ == "__main__":
    main()
