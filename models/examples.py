"""The training genes in all their forms, with their features and targets."""

from dataclasses import dataclass

import numpy as np
import variants
from genome_wide import measurements
from targets import training_targets

from rnafate.localization.inputs import batched
from rnafate.localization.recipes import recipe_named
from rnafate.localization.segments import with_cds

RECIPE = recipe_named("default")
NAMES = list(RECIPE.descriptions)
OF_EXONS = np.array([name.startswith(("exons_", "introns_")) for name in NAMES])
WIDE = np.concatenate([[block.wide] * len(block.descriptions) for block in RECIPE.layout])
BLOCK_SIZES = np.concatenate([[len(block.descriptions)] * len(block.descriptions) for block in RECIPE.layout])
NONCODING_WEIGHT = 2  # they are a quarter of the genes, and measured by few assays


def features(rnas):
    return np.vstack([RECIPE.matrix(with_cds(batch, "mrna")) for batch in batched(rnas)])


def bare(matrix):
    """As from FASTA alone."""
    return np.where(OF_EXONS, np.float32(np.nan), matrix)


@dataclass
class Form:
    """One form of some genes, with the CDS that an annotation states and with the longest ORF instead."""

    gene: np.ndarray
    stated: np.ndarray
    unstated: np.ndarray


class Examples:
    def __init__(self, genes):
        genes = genes[genes["chrom"] != "chrM"]  # a rule places those
        self.genes, self.rnas, self.fold = genes, list(genes["rna"]), genes["fold"].to_numpy()
        self.measured = measurements().loc[genes.index]
        self.table, weights = training_targets(self.measured, genes["coding"])
        self.targets, self.weights = self.table.fillna(0).to_numpy(np.float32), weights.to_numpy(np.float32)
        self.emphasis = np.where(genes["coding"], 1, NONCODING_WEIGHT).astype(np.float32)

        random, every = np.random.default_rng(0), np.arange(len(genes))
        self.spliced = np.array([bool(rna.cds) and len(rna.junctions or ()) > 1 for rna in self.rnas])
        spliced = np.flatnonzero(self.spliced)
        self.whole = self._form(every, lambda rna: rna)
        self.fragments = self._form(np.tile(every, 2), lambda rna: variants.fragment(rna, random))
        self.skipping = self._form(spliced, lambda rna: variants.with_skipped_exon(rna, random))
        self.retained = self._form(
            np.tile(spliced, 2), lambda rna: variants.with_retained_intron(rna, random)
        )

    def _form(self, genes, change):
        rnas = [change(self.rnas[gene]) for gene in genes]
        unstated = features(map(variants.without_cds, rnas))
        stated, coding = unstated.copy(), [at for at, rna in enumerate(rnas) if rna.cds]
        stated[coding] = features(rnas[at] for at in coding)
        return Form(genes, stated, unstated)
