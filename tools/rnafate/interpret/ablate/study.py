"""What every kind of ablation starts from, and what it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from rnafate.arrays import Floats, Indexes
from rnafate.errors import InputError
from rnafate.formats.tables.ids import Selection
from rnafate.formats.tables.labels import Labels, match_labels
from rnafate.genomics.transcript import Transcript
from rnafate.interpret.ablate import sites
from rnafate.interpret.ablate.baseline import Baseline, Outcome
from rnafate.interpret.ablate.settings import AblationSettings
from rnafate.localization.inputs import TranscriptInput
from rnafate.localization.localizer import Localizer

MAX_CHANGES = 5_000_000  # their results are held in memory
TOO_MANY = f"that makes over {MAX_CHANGES:,} changes; split the RNAs into several runs"
WHOLE_NUMBERS = ("start", "end", "site_position", *sites.DETAILS)


@dataclass(frozen=True, eq=False)
class Ablation:
    changes: pd.DataFrame  # one row for each RNA and change
    tests: pd.DataFrame
    random_sets: pd.DataFrame | None = None  # for motifs: the t statistic of each random set


@dataclass(frozen=True, eq=False)
class Study:
    given: TranscriptInput
    localizer: Localizer
    labels: Labels | None
    ids: Sequence[str] | None
    settings: AblationSettings
    threads: int | None
    tested: Sequence[str]  # of the model's labels

    def baseline(
        self,
        changes_each: int,
        keep_protein: bool = False,
        select: Callable[[list[Transcript]], list[Transcript]] = list,
    ) -> Baseline:
        """Of the RNAs that `ids` name and that `select` passes."""
        named, transcripts = Selection[Transcript](self.ids or ()), []
        for batch in self.given.batches_with_cds():
            for one in batch if named else ():
                named.offer(one.id, (one.gene, one.gene_name), partial(replace, one))
            transcripts += [] if named else select(batch)
            if len(transcripts) * changes_each > MAX_CHANGES:
                raise InputError(TOO_MANY)
        transcripts += select(named.records())
        return Baseline(transcripts, self.localizer, keep_protein, self.threads, self.tested)

    def classes(self, baseline: Baseline) -> tuple[Floats, Indexes, list[str]]:
        """Which RNAs are positive (by labels, else by calls), their genes, and the labels given."""
        transcripts, truth, labelled = baseline.transcripts, baseline.calls[:-1].copy(), []
        genes = [transcript.gene for transcript in transcripts]
        if (labels := self.labels) and transcripts:
            rows = match_labels(labels, [transcript.id for transcript in transcripts], genes)
            labelled = [name for name in labels.names if name in baseline.labels]
            for name in labelled:
                known = labels.truth[rows, labels.names.index(name)]
                truth[:, baseline.labels.index(name)] = np.where(rows >= 0, known, np.nan)
            if labels.genes:
                named = [labels.genes[row] if row >= 0 else None for row in rows]
                genes = [gene or other for gene, other in zip(genes, named, strict=True)]
        names = [gene or transcript.id for gene, transcript in zip(genes, transcripts, strict=True)]
        return truth, pd.factorize(np.array(names, object))[0], labelled


def changes_table(outcome: Outcome, labels: Sequence[str]) -> pd.DataFrame:
    table = outcome.records.astype({name: "Int64" for name in WHOLE_NUMBERS if name in outcome.records})
    numbers = {
        f"delta_{label}": outcome.after[:, at] - outcome.before[:, at] for at, label in enumerate(labels)
    }
    numbers |= {f"before_{label}": outcome.before[:, at] for at, label in enumerate(labels)}
    return table.assign(**numbers)
