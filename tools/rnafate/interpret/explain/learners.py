"""See through the bundled model's networks and smaller learners, which its features only sum up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats
from rnafate.genomics.transcript import Transcript
from rnafate.interpret.explain.contributions import Explained
from rnafate.learn.linear import Linear
from rnafate.learn.predictor import Explainer
from rnafate.localization.bundled.headline import AT
from rnafate.localization.bundled.model import NETWORK_FEATURES, SIDE_LABELS, BundledLocalizer, networks_share
from rnafate.localization.bundled.tokens import BLOCK, network_input
from rnafate.localization.features.exons import DESCRIPTIONS as EXON_FEATURES
from rnafate.localization.localizer import SEQUENCE
from rnafate.localization.segments import reading_frames

# The features that the networks' scalars stand for, and the parts of the RNA that they read.
SCALARS = (
    *("log_length", "before_orf_log_length", "orf_log_length", "after_orf_log_length", "exons_count"),
    *EXON_FEATURES,
)
READ = ("before_orf_read", "start_of_protein_read", "orf_read", "after_orf_read")
CODING = "looks_noncoding"  # what is left: how far the RNA is judged as an mRNA or as a lncRNA
OPENED = ("nuclear_if_noncoding", "lncrna_class", "mrna_class")
SUMMARIES = ("noncoding_nuclear", "rnalight_class")  # the features that those learners give


@dataclass(frozen=True, eq=False)
class Opened:
    """Contributions to the features and then to any of READ and CODING, with their baseline."""

    contributions: NDArray[np.float32]  # records x labels x those
    baseline: Floats


class LearnerOpener:
    """The learners' outputs enter the prediction as a weighted sum, so their own contributions carry over."""

    def __init__(self, localizer: BundledLocalizer, labels: Sequence[str]) -> None:
        self._networks, self._side, self._outputs = (
            localizer.networks,
            localizer.side,
            [AT[name] for name in labels],
        )
        self._opened = [SIDE_LABELS.index(name) for name in OPENED]
        self._explainer, main = Explainer(self._side, self._opened), localizer.model.predictors[SEQUENCE]
        weights = sum(part.weights for part in main.parts if isinstance(part, Linear))
        self._weights = np.asarray(weights)[self._outputs][:, list(map(main.features.index, SUMMARIES))]

    def __call__(self, explained: Explained) -> Opened:
        batch, rows, side = explained.batch, explained.batch.scored, self._side
        names = [*batch.names, *READ, CODING]
        at = {name: column for column, name in enumerate(names)}
        shares = np.pad(explained.contributions[rows], ((0, 0), (0, 0), (0, len(READ) + 1)))
        baseline, columns = explained.baseline.copy(), side.columns(batch.names)
        matrix = batch.matrix[rows].take(columns, axis=1)
        judged = side.predict(matrix)
        noncoding, slopes = judged[:, [SIDE_LABELS.index(CODING)]], side.slope[self._opened]

        # These three weigh the learners as `side_features` does.
        of_nuclear, of_class = self._weights.T
        factors = noncoding * of_nuclear, noncoding * of_class, (1 - noncoding) * of_class
        if self._weights.any():
            own = self._explainer.contributions(matrix)
            for label in np.flatnonzero(self._weights.any(axis=1)):
                mix = (np.array(factors)[:, :, label] * slopes[:, None]).astype(np.float32)
                shares[:, label, columns] += np.einsum("or,orf->rf", mix, own)
            baseline[rows] += of_class * (slopes * self._explainer.baseline + side.shift[self._opened])[-1]
        if batch.transcripts is not None and len(rows):
            parts = self._networks.shares(
                network_input(batch.transcripts[rows].tolist()), self._outputs
            ).parts
            parts = parts.transpose(1, 0, 2) * networks_share(judged)[:, self._outputs, None]
            for column, name in enumerate((*READ, *SCALARS)):
                shares[:, :, at[name]] += parts[:, :, column]
            baseline[rows] += self._networks.typical()[self._outputs]
        shares[:, :, [at[name] for name in (*SUMMARIES, *NETWORK_FEATURES)]] = 0
        shares[:, :, at[CODING]] = (explained.raw - baseline)[rows] - shares.sum(axis=2, dtype=float)
        contributions = np.zeros((len(batch), *shares.shape[1:]), np.float32)
        contributions[rows] = shares
        return Opened(contributions, baseline)

    def track(self, explained: Explained, label: int) -> Floats:
        """What the networks make of each base of the first record."""
        assert explained.batch.transcripts is not None
        transcript: Transcript = explained.batch.transcripts[0]
        output = self._outputs[label]
        blocks = self._networks.shares(network_input([transcript]), [output], by_block=True).blocks[0]
        share = networks_share(self._side.predict_by_name(explained.batch.matrix, explained.batch.names))
        lead = -reading_frames([transcript])[0][0] % BLOCK
        block = np.minimum((np.arange(len(transcript.sequence)) + lead) // BLOCK, len(blocks) - 1)
        return np.asarray(share[0, output] * blocks[block] / np.bincount(block)[block])
