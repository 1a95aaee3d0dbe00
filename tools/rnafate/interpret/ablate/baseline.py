"""The intact RNAs with their predictions, against which every change is measured."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from rnafate.arrays import Floats, Indexes, Matrix
from rnafate.batches import map_batches, progress
from rnafate.genomics.transcript import Transcript
from rnafate.localization.features.protein import Proteins, targeting
from rnafate.localization.inputs import batched, batched_by, compute_features, status_of
from rnafate.localization.localizer import Localizer
from rnafate.localization.recipes import recipe_named
from rnafate.localization.segments import without_tail

NO_SITE = "no_site"  # the one status but `ok` that has a result: nothing changed
NO_ROW = -1


@dataclass(frozen=True, slots=True)
class Change:
    row: int  # of the intact RNA
    name: str
    result: Transcript | str  # the changed RNA, or the status that says why there is none
    details: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Outcome:
    """One entry for each change. The matrices are changes x labels, NaN where there is no prediction."""

    records: pd.DataFrame  # id, change, status and the details
    rows: Indexes
    before: Floats
    after: Floats
    called_before: Floats
    called_after: Floats


def _bases(change: Change) -> int:
    return 0 if isinstance(change.result, str) else len(change.result.sequence)


def _with_tail(changed: Transcript, intact: Transcript) -> Transcript:
    """The default recipe drops a poly(A) tail, so an N in it would make the RNA seem longer."""
    body = len(without_tail(intact, intact.cds[1] if intact.cds else 0))
    if not body < len(intact.sequence) == len(changed.sequence) or b"N" not in changed.sequence[body:]:
        return changed
    return replace(changed, sequence=changed.sequence[:body] + intact.sequence[body:])


class Baseline:
    """With `keep_protein`, a mask hides bases from every feature but those of the encoded protein.

    A binding site in a CDS is tested as a site. Otherwise its Ns would also cut a signal peptide in two.
    """

    def __init__(
        self,
        transcripts: list[Transcript],
        localizer: Localizer,
        keep_protein: bool,
        threads: int | None,
        labels: Sequence[str] = (),
    ) -> None:
        self.transcripts, self.localizer, self.threads = transcripts, localizer, threads
        self.recipe, self.labels = recipe_named(localizer.recipe), list(labels or localizer.classes)
        self.statuses = [status_of(transcript) for transcript in transcripts]
        of_protein = {name for block in targeting(Proteins([], [])) for name in block.descriptions}
        self._kept = np.flatnonzero(
            [
                keep_protein and (name in of_protein or name.startswith("residue_"))
                for name in self.recipe.descriptions
            ]
        )
        probabilities, calls, proteins = zip(
            *map_batches(self._intact, batched(transcripts), threads), strict=True
        )
        unknown = np.full((1, len(self.labels)), np.nan)  # for NO_ROW
        self.probabilities, self.calls = np.vstack([*probabilities, unknown]), np.vstack([*calls, unknown])
        self._proteins = np.vstack(proteins)

    def _intact(self, batch: Sequence[Transcript]) -> tuple[Floats, Floats, Matrix]:
        features = compute_features(batch, self.recipe)
        return *self.localizer.predict(features, self.labels), features.matrix[:, self._kept]

    def predict(self, changes: Sequence[Change]) -> tuple[list[str], Floats, Floats]:
        """The status, probabilities and calls after each change. Only RNAs that differ are featurized."""
        statuses, fresh = [], {}
        for at, change in enumerate(changes):
            status = "ok" if change.row == NO_ROW else self.statuses[change.row]
            if status == "ok" and isinstance(change.result, str):
                status = change.result
            elif status == "ok" and isinstance(changed := change.result, Transcript):
                if self.recipe.base == "default":
                    changed = _with_tail(changed, self.transcripts[change.row])
                if status_of(changed) == "ok":
                    fresh[at] = changed
                else:
                    status = "too_little_left"
            statuses.append(status)
        rows = np.array([change.row for change in changes], np.intp)
        same = np.where([status == NO_SITE for status in statuses], rows, NO_ROW)
        probabilities, calls = self.probabilities[same], self.calls[same]
        if places := list(fresh):
            features = compute_features(list(fresh.values()), self.recipe)
            features.matrix[:, self._kept] = self._proteins[rows[places]]
            probabilities[places], calls[places] = self.localizer.predict(features, self.labels)
        return statuses, probabilities, calls

    def _measured(self, batch: list[Change]) -> tuple[pd.DataFrame, Floats, Floats]:
        statuses, probabilities, calls = self.predict(batch)
        records = [
            {"row": change.row, "change": change.name, "status": status, **change.details}
            for change, status in zip(batch, statuses, strict=True)
        ]
        return pd.DataFrame(records), probabilities, calls

    def measure(self, changes: Iterable[Change], details: Sequence[str]) -> Outcome:
        """The outcome of `changes`, in the order of the RNAs. `details` names their further columns."""
        parts = []
        with progress("changes") as advance:
            for part in map_batches(self._measured, batched_by(changes, _bases), self.threads):
                parts.append(part)
                advance(len(part[0]))
        tables, probabilities, calls = zip(*parts, strict=True)
        records = pd.concat([table for table in tables if len(table)] or tables, ignore_index=True)
        records = records.reindex(columns=["row", "change", "status", *details])
        rows = records.pop("row").to_numpy(np.intp)
        order = np.argsort(np.where(rows == NO_ROW, len(self.transcripts), rows), kind="stable")
        records.insert(0, "id", np.array([*(one.id for one in self.transcripts), None], object)[rows])
        return Outcome(
            records.iloc[order].reset_index(drop=True),
            rows[order],
            self.probabilities[rows[order]],
            np.vstack(probabilities)[order],
            self.calls[rows[order]],
            np.vstack(calls)[order],
        )
