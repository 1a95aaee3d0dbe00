"""The causes of an RNA's prediction, and what of them has a place on the RNA, for any localization model."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats
from rnafate.formats.tables.tsv import Columns
from rnafate.interpret.explain.causes import Causes
from rnafate.interpret.explain.contributions import Explained
from rnafate.interpret.explain.learners import CODING, READ, LearnerOpener, Opened
from rnafate.localization.bundled.model import BundledLocalizer
from rnafate.localization.features.protein import stretch_shares
from rnafate.localization.localizer import Localizer


class Reasons:
    def __init__(self, localizer: Localizer, names: Sequence[str], labels: Sequence[str]) -> None:
        self._opener = LearnerOpener(localizer, labels) if isinstance(localizer, BundledLocalizer) else None
        self._causes = Causes([*names, *READ, CODING] if self._opener else names)

    def _opened(self, explained: Explained) -> Opened:
        if self._opener:
            return self._opener(explained)
        return Opened(explained.contributions, explained.baseline)

    def causes(self, explained: Explained) -> Columns:
        return self._causes.table(explained, self._opened(explained))

    def placed(self, explained: Explained, label: int) -> tuple[NDArray[np.float32], Floats]:
        """Of the first record: its features' contributions, and what each base gets besides its k-mers."""
        assert explained.batch.transcripts is not None
        transcript, names = explained.batch.transcripts[0], explained.batch.names
        contributions = self._opened(explained).contributions[0, label, : len(names)]
        track = self._opener.track(explained, label) if self._opener else np.zeros(len(transcript.sequence))
        frame = transcript.cds or (0, 0)
        for name, shares in stretch_shares(transcript.sequence, frame):
            if name in names:
                track[frame[0] :][: len(shares)] += contributions[names.index(name)] * shares
        return contributions, track
