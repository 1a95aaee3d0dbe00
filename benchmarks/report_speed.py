"""Time a report of 250,000 transcripts and a million introns: writing it, and using it in Chromium."""

import shutil
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from browser import chromium
from timing import measure

from rnafate.formats.tables.tsv import write_tsv

TRANSCRIPTS, INTRONS = 250_000, 1_000_000
rng = np.random.default_rng(0)


def predictions():
    table = {"id": [f"ENST{number:011}" for number in rng.permutation(TRANSCRIPTS) * 3]}
    table |= {"status": ["ok"] * TRANSCRIPTS, "rna_type": rng.choice(["mrna", "noncoding"], TRANSCRIPTS)}
    table["length"] = rng.integers(200, 9000, TRANSCRIPTS)
    for label in ("nuclear", *(f"compartment_{number}" for number in range(8))):
        table[f"p_{label}"] = rng.beta(2, 3, TRANSCRIPTS)
        table[f"call_{label}"] = (table[f"p_{label}"] > 0.5) * 1
    return table


def scores():
    places = rng.integers(1, 5000, INTRONS).cumsum()
    chroms, starts = [f"chr{number + 1}" for number in places // 120_000_000], places % 120_000_000
    ends, strands = starts + rng.integers(70, 20_000, INTRONS), rng.choice(["+", "-"], INTRONS)
    names = [
        f"{c}:{s + 1}-{e}:{strand}" for c, s, e, strand in zip(chroms, starts, ends, strands, strict=True)
    ]
    score = rng.beta(4, 0.2, INTRONS)
    table = {"chrom": chroms, "start": starts, "end": ends, "name": names, "score": score, "strand": strands}
    table |= {"motif": ["GT-AG"] * INTRONS, "status": ["ok"] * INTRONS}
    reasons = np.where(score < 0.8, rng.choice(["weak donor", "shifted splice site"], INTRONS), None)
    return table | {"call": np.where(score < 0.8, "artifact", "real"), "reason": reasons}


def timed(what, action, *arguments, **options):
    began = time.perf_counter()
    action(*arguments, **options)
    print(f"  {what}: {time.perf_counter() - began:.2f} s")


with tempfile.TemporaryDirectory() as name:
    files, page = [Path(name, "scores.tsv"), Path(name, "predictions.tsv")], Path(name, "report.html")
    for file, table in zip(files, (scores, predictions), strict=True):
        write_tsv([table()], file)
    reading = f"import pandas\nfor file in {list(map(str, files))}: pandas.read_csv(file, sep='\\t')"
    floor, cost = (
        measure(sys.executable, "-c", reading),
        measure("rnafate", "report", *files, "-o", page, "--quiet"),
    )
    print(f"report: {cost}, {cost.seconds / floor.seconds:.1f} times as long as pandas reads the tables")
    sizes = [file.stat().st_size / 1e6 for file in (page, *files)]
    print(f"page: {sizes[0]:.0f} MB, from {sum(sizes[1:]):.0f} MB of tables")
    if not shutil.which("chromium"):
        print("the browser is skipped: chromium is not on PATH")
        sys.exit()
    with chromium() as tab:
        timed("opening the page", tab.open, page)
        timed("looking up an RNA", tab.find, "ENST00000000300")
        for section, noun, column, word in (
            (1, "introns", "score", "chr7:11"),
            (2, "RNAs", "p(nucleus)", "t000001"),
        ):
            timed(f"unpacking the {noun}, at first use", tab.use_table, section, move=1)
            timed(f"sorting the {noun}", tab.use_table, section, sort=column)
            timed(f"searching the {noun}", tab.use_table, section, search=word)
