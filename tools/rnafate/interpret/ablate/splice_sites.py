"""How a variant changes the strength of the splice sites near it."""

from functools import lru_cache

import numpy as np

from rnafate.formats.variants import Variant
from rnafate.genomics.genome import Genome
from rnafate.genomics.transcript import Structure
from rnafate.introns.features.sites import NO_SITE
from rnafate.introns.features.windows import ACCEPTOR, DONOR, FLANK, SITES
from rnafate.introns.model import load_intron_model
from rnafate.sequence.bases import decode, encode, other_strand

DETAILS = ("site", "site_position", "site_before", "site_after")
USABLE = {DONOR: (b"GT", b"GC"), ACCEPTOR: (b"AG",)}


class SiteChanges:
    """By the bundled human model. A site that is deleted, or loses its GT or AG, has the least strength."""

    def __init__(self, genome: Genome) -> None:
        self._genome, self._model = genome, load_intron_model().sequences[0]
        self._pair = lru_cache(1 << 16)(self._before_and_after)  # isoforms share their sites

    def _changed(self, variant: Variant, boundary: int, opens: bool) -> bytes | None:
        """The bases around a boundary on the changed chromosome, where an intron `opens` or closes."""
        start, end, bases = variant.start, variant.end, variant.bases or b""
        growth = len(bases) - (end - start)
        if growth and start < boundary < end:
            return None
        at = boundary + growth * (boundary > start or (boundary == start == end and not opens))
        low = min(start, at - FLANK)
        text = self._genome.fetch(variant.contig, low, start) + bases
        text += self._genome.fetch(variant.contig, end, end + max(at + FLANK - start, 0))
        return text[at - FLANK - low :][: 2 * FLANK]

    def _before_and_after(
        self, variant: Variant, boundary: int, opens: bool, minus: bool
    ) -> tuple[float, float]:
        site, changed = ACCEPTOR if opens == minus else DONOR, self._changed(variant, boundary, opens)
        intact = self._genome.fetch(variant.contig, boundary - FLANK, boundary + FLANK)
        windows = encode((intact + (changed or intact)).upper()).reshape(2, -1)
        windows = np.ascontiguousarray(other_strand(windows)) if minus else windows
        before, after = np.maximum(self._model.strengths(windows, site)[1], NO_SITE).tolist()
        old, new = map(decode, windows[:, FLANK - 2 * site :][:, :2])
        return before, NO_SITE if changed is None or (new != old and new not in USABLE[site]) else after

    def largest(self, structure: Structure, variant: Variant) -> dict[str, object]:
        """Of a transcript's sites within reach, the one that changes most. Its position counts from 1."""
        best: dict[str, object] = {}
        most, minus = -1.0, structure.strand == "-"
        for intron in structure.introns:
            for opens, boundary in zip((True, False), intron, strict=True):
                if variant.start - FLANK < boundary < variant.end + FLANK:
                    before, after = self._pair(variant, boundary, opens, minus)
                    if abs(after - before) > most:
                        most, cells = (
                            abs(after - before),
                            (SITES[opens == minus], boundary + opens, before, after),
                        )
                        best = dict(zip(DETAILS, cells, strict=True))
        return best
