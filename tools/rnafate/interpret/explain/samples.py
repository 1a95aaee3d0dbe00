"""The few records that are kept in full as the blocks go by, for the plots."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from rnafate.errors import InputError
from rnafate.formats.tables.ids import Selection
from rnafate.formats.tables.tsv import Columns
from rnafate.interpret.explain.contributions import Explained

SWARM_RECORDS, SWARM_FEATURES = 400, 15


class BeeswarmSample:
    """An even random sample of the records that can be scored."""

    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._kept: list[tuple[float, Explained]] = []

    def add(self, block: Explained) -> None:
        scored = block.batch.scored
        keys = self._random.random(len(scored))
        limit = np.sort([*keys, *(key for key, _ in self._kept)])[:SWARM_RECORDS].max(initial=0)
        self._kept = [one for one in self._kept if one[0] <= limit]
        self._kept += [(keys[at], block.take(scored[[at]])) for at in np.flatnonzero(keys <= limit)]

    def table(self, label: int, features: Columns, column_of: Mapping[str, int]) -> Columns:
        """For the first rows of that label's table of features."""
        columns = [column_of[name] for name in features["feature"][:SWARM_FEATURES]]
        kept = [one for _, one in self._kept]
        return {
            "id": np.array([one.batch.records["id"][0] for one in kept], object).repeat(len(columns)),
            **{name: np.tile(features[name][: len(columns)], len(kept)) for name in ("label", "feature")},
            "value": np.ravel([one.batch.matrix[0, columns] for one in kept]),
            "contribution": np.ravel([one.contributions[0, label, columns] for one in kept]),
        }


class DrawnRecords:
    """The records that were asked for; if none were, the likeliest and the least likely for each label."""

    def __init__(self, wanted: Sequence[str]) -> None:
        self._named = Selection[Explained](wanted)
        self._extremes: dict[tuple[int, int], tuple[float, Explained]] = {}

    def add(self, block: Explained) -> None:
        if self._named:
            columns = (block.batch.records[name].tolist() for name in ("id", "gene", "gene_name"))
            for row, (name, genes, symbol) in enumerate(zip(*columns, strict=True)):
                self._named.offer(
                    name, (*(genes or "").split(","), symbol), partial(block.take, np.array([row]))
                )
        elif len(scored := block.batch.scored):
            for label in range(len(block.labels)):
                for sign in (1, -1):
                    scores = sign * block.probability[scored, label]
                    if scores.max() > self._extremes.get((label, sign), (-np.inf,))[0]:
                        self._extremes[label, sign] = scores.max(), block.take(scored[[scores.argmax()]])

    def __iter__(self) -> Iterator[tuple[int, Explained]]:
        """Each label with each of its records."""
        pairs = [(label, record) for (label, _), (_, record) in self._extremes.items()]
        named = self._named.records()
        if named and not any(len(record.batch.scored) for record in named):
            name, status = (named[0].batch.records[column][0] for column in ("id", "status"))
            raise InputError(f"{name} cannot be explained: its status is {status}")
        for record in (record for record in named if len(record.batch.scored)):
            pairs += [(label, record) for label in range(len(record.labels))]
        return iter({(pair[0], pair[1].batch.records["id"][0]): pair for pair in pairs}.values())
