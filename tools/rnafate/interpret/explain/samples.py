"""The few records that are kept in full as the blocks go by, for the plots."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from rnafate.errors import InputError
from rnafate.formats.tables.ids import IdIndex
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
        self._wanted = list(dict.fromkeys(wanted))
        self._index = IdIndex(self._wanted)
        self._named: dict[int, Explained] = {}
        self._extremes: dict[tuple[int, int], tuple[float, Explained]] = {}
        self._example = "none"

    def add(self, block: Explained) -> None:
        ids = block.batch.records["id"].tolist()
        self._example = ids[0] if ids else self._example
        if self._wanted:
            for row, name in enumerate(ids):
                if (place := self._index.find(name)) >= 0:
                    held = self._named.get(place)
                    if held is None or held.batch.records["id"][0] != name == self._wanted[place]:
                        self._named[place] = block.take(np.array([row]))
        elif len(scored := block.batch.scored):
            for label in range(len(block.labels)):
                for sign in (1, -1):
                    scores = sign * block.probability[scored, label]
                    if scores.max() > self._extremes.get((label, sign), (-np.inf,))[0]:
                        self._extremes[label, sign] = scores.max(), block.take(scored[[scores.argmax()]])

    def __iter__(self) -> Iterator[tuple[int, Explained]]:
        """Each label with each of its records."""
        pairs = [(label, record) for (label, _), (_, record) in self._extremes.items()]
        for place, name in enumerate(self._wanted):
            if (record := self._named.get(place)) is None:
                raise InputError(f"no record is named {name!r}; the input has ids such as {self._example}")
            if not len(record.batch.scored):
                raise InputError(
                    f"{name} cannot be explained: its status is {record.batch.records['status'][0]}"
                )
            pairs += [(label, record) for label in range(len(record.labels))]
        return iter({(pair[0], pair[1].batch.records["id"][0]): pair for pair in pairs}.values())
