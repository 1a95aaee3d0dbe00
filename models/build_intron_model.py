"""Rebuild the bundled human intron model from the data under RNAFATE_DATA. Needs mappy.

    RNAFATE_DATA=path/to/data python models/build_intron_model.py [-o MODEL]

The sequence part is `intron-train` on chromosomes 19, 20 and X with false introns from `intron-simulate`.
The weights of read support, repeats and antisense exons come from introns that GENCODE's annotators reviewed.
Nothing is learned from the odd-numbered autosomes that hold the IntronOrNot benchmark.
"""

import argparse
import gzip
import logging
import os
import tempfile
from collections.abc import Collection
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from rnafate.bundled import INTRON_MODEL
from rnafate.introns.evidence.gather import EvidenceFiles
from rnafate.introns.evidence.support import COMPENDIUM_DEPTH, read_support
from rnafate.introns.model import ALL_MODES
from rnafate.introns.training.default_recipe import DIRECTIONS
from rnafate.introns.training.evidence_weights import Term, fit_terms, with_terms
from rnafate.introns.training.simulate import simulate_introns
from rnafate.introns.training.train import train_intron_model
from rnafate.learn.model_file import Model, save_model

CHROMOSOMES = {
    "chr19": ("grch38_chr19/GRCh38.chr19.fa.gz", "grch38_chr19/gencode.v30.chr19.exons.gtf.gz"),
    "chr20": ("grch37_chr20_chrX/GRCh37.chr20.fa.gz", "grch37_chr20_chrX/gencode_lift37.chr20.exons.gtf.gz"),
    "chrX": (
        "grch37_chr20_chrX/GRCh37.chrX_first70Mb.fa.gz",
        "grch37_chr20_chrX/gencode_lift37.chrX_first70Mb.exons.gtf.gz",
    ),
}
BENCHMARK_CHROMOSOMES = [f"chr{number}" for number in range(1, 23, 2) if number != 19]
SIMULATED_READS = 20_000
CREDIT = (
    "Genome Reference Consortium (GRCh38 chr19, GRCh37 chr20 and chrX); GENCODE; introns reviewed by the "
    "GENCODE/HAVANA annotators (Jose Gonzalez, Jonathan Mudge, Adam Frankish); junctions of SRR10099491 and "
    "SRR10099498"
)


def reviewed_terms(data: Path) -> dict[str, Term]:
    """From the novel introns among the reviewed ones, on chromosomes that the benchmark does not touch."""
    table = pd.read_csv(data / "ion_benchmark/havana_reviewed_introns.tsv.gz", sep="\t")
    table = table[(table.prev_annot == "no") & ~table.chrom.isin(BENCHMARK_CHROMOSOMES)].drop_duplicates(
        "coords"
    )
    real = table.label.to_numpy() == 1
    # The table has no sequence, so its motif and length stand in for what the sequence model would say.
    seen = np.column_stack([table.splice_site != "GT..AG", np.log(table.length)])
    log_odds = LogisticRegression().fit(seen, real).decision_function(seen)
    features = {
        "read_support": read_support(table.score.to_numpy(float), COMPENDIUM_DEPTH),
        "donor_repeat": (table.repeat_overlap != "No overlap").to_numpy(float),
        "antisense_exon": (table.ss_antisense == "yes").to_numpy(float),
    }
    terms = fit_terms(features, real, log_odds, np.ones(len(real)))
    # The table says only whether either site is in a repeat, so the two share the weight.
    shared = replace(terms["donor_repeat"], weight=terms["donor_repeat"].weight / 2)
    logging.info("%d reviewed introns, %d of them rejected", len(real), (~real).sum())
    return terms | {"donor_repeat": shared, "acceptor_repeat": shared}


def build(data: Path, chromosomes: Collection[str] = tuple(CHROMOSOMES), threads: int | None = None) -> Model:
    """`data` is the folder `introns`."""
    human = data / "human"
    with tempfile.TemporaryDirectory() as folder:
        genome, annotation, junctions = (
            Path(folder, name) for name in ("genome.fa", "real.gtf", "SJ.out.tab")
        )
        for column, path in enumerate((genome, annotation)):
            path.write_bytes(
                b"".join(
                    gzip.decompress((human / CHROMOSOMES[name][column]).read_bytes()) for name in chromosomes
                )
            )
        # These are on GRCh38, which only chr19 shares.
        tables = sorted(human.glob("grch38_chr19/evidence/*.SJ.out.tab.gz"))
        lines = [
            line for table in tables for line in gzip.decompress(table.read_bytes()).splitlines(keepends=True)
        ]
        junctions.write_bytes(b"".join(line for line in lines if line.startswith(b"chr19\t")))
        false = simulate_introns(annotation, genome, reads=SIMULATED_READS, threads=threads)
        evidence = EvidenceFiles(annotation=annotation, junctions=[junctions])
        model = train_intron_model(annotation, genome, evidence, false=[false], threads=threads)

    terms = {name: Term(**term) for name, term in model.training["evidence_terms"].items()} | reviewed_terms(
        data
    )
    trees_alone = replace(
        model.predictors[ALL_MODES], features=tuple(DIRECTIONS), parts=model.predictors[ALL_MODES].parts[:1]
    )
    return replace(
        model,
        predictors={ALL_MODES: with_terms(trees_alone, terms)},
        metrics={case: found for case, found in model.metrics.items() if case.endswith("sequence alone")},
        training={
            **model.training,
            "evidence": ["junctions", "repeats", "annotation"],
            "evidence_terms": {name: asdict(term) for name, term in terms.items()},
            "chromosomes": list(chromosomes),
            "credit": CREDIT,
        },
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("-o", "--output", default=INTRON_MODEL, help="default: replace the bundled model")
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    if not os.environ.get("RNAFATE_DATA"):
        parser.error("set RNAFATE_DATA to the folder of reference data")
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    model = build(Path(os.environ["RNAFATE_DATA"], "introns"), threads=options.threads)
    for name, term in model.training["evidence_terms"].items():
        logging.info("%s: weight %.2f", name, term["weight"])
    save_model(model, options.output)


if __name__ == "__main__":
    main()
