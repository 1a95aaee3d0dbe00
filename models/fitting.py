"""Run the fits of the bundled localization model side by side, and keep each in a work folder."""

import multiprocessing
import pickle
import time
from functools import cached_property

import numpy as np
from examples import Examples
from genome_wide import genes, training_genes
from learners import FIT, predict_both
from networks import check_examples, fit_checks
from side import ASIDE

from rnafate.batches import granted_cpus

_running = None  # the fits, which a forked worker inherits


def _run(job):
    began = time.perf_counter()
    _running.fit(*job)
    print(f"fitted {job} in {time.perf_counter() - began:.0f} s", flush=True)


class Fits:
    """A fit leaves out one fold, or for None no fold. The work folder is the builder's own, and trusted."""

    def __init__(self, folder, left_out=()):
        self.folder, self.left_out = folder, left_out
        folder.mkdir(parents=True, exist_ok=True)

    def _kept(self, name, make):
        if not (path := self.folder / f"{name}.pickle").exists():
            (partial := path.with_suffix(".partial")).write_bytes(pickle.dumps(make()))
            partial.rename(path)
        return pickle.loads(path.read_bytes())

    @cached_property
    def examples(self):
        return self._kept(
            "examples", lambda: Examples(training_genes().drop(list(self.left_out), errors="ignore"))
        )

    @cached_property
    def check_examples(self):
        def make():
            return check_examples(
                self.examples, list(genes().query("chrom == 'chrM' and split == 'train'")["rna"])
            )

        return self._kept("check examples", make)

    def fit(self, kind, fold, seed=0):
        """The fitted learner and, for a fold, what it predicts for that fold."""

        def make():
            held = self.examples.fold == fold
            if kind == "checks":
                matrix, kinds, gene = self.check_examples
                held = held[gene] & (gene >= 0)
                part, intercept = fitted = fit_checks(matrix[~held], kinds[~held], seed)
                return fitted, (part.predict(matrix[held]) + intercept, kinds[held], np.flatnonzero(held))
            if kind in ASIDE:
                return ASIDE[kind](self.examples, np.flatnonzero(~held), seed), None
            fitted = FIT[kind](self.examples, np.flatnonzero(~held), seed)
            return fitted, None if fold is None else predict_both(
                kind, [fitted], self.examples, np.flatnonzero(held)
            )

        return self._kept(f"{kind} {fold} {seed}", make)

    def run(self, jobs):
        global _running
        _running, _ = self, self.check_examples  # made once, before the fork
        with multiprocessing.get_context("fork").Pool(granted_cpus()) as pool:
            pool.map(_run, jobs, chunksize=1)
