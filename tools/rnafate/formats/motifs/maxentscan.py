"""Read a user's copy of the MaxEntScan tables (Yeo and Burge 2004), which rnafate may not ship."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rnafate.arrays import Floats
from rnafate.errors import InputError
from rnafate.formats.streams import FilePath, open_source

# The offset and length of the word that each acceptor table covers, once the AG is taken out.
ACCEPTOR_WORDS = ((0, 7), (7, 7), (14, 7), (4, 7), (11, 7), (4, 3), (7, 4), (11, 3), (14, 4))


@dataclass(frozen=True, eq=False)
class MaxEntTables:
    """Each is indexed by a word read as a number in base 4, with ACGT as 0123."""

    donor: Floats
    acceptor: tuple[Floats, ...]


def _read_table(folder: FilePath, name: str, word: int) -> Floats:
    # The authors' archive keeps the acceptor tables in a subfolder.
    places = [Path(folder, inner, name + end) for inner in ("", "splicemodels") for end in ("", ".gz")]
    path = next((place for place in places if place.is_file()), None)
    if path is None:
        raise InputError(f"has no {name}; give the folder with MaxEntScan's me2x5 and me2x3acc1 to 9", folder)
    with open_source(path) as source:
        cells = source.stream.read().split()
    try:
        table = np.array(cells, float)
    except ValueError:
        table = np.zeros(0)
    if len(table) != 4**word or not (table >= 0).all():
        raise InputError(f"should hold {4**word} numbers, none negative; download MaxEntScan again", path)
    return table


def read_maxentscan(folder: FilePath) -> MaxEntTables:
    acceptor = (_read_table(folder, f"me2x3acc{at}", size) for at, (_, size) in enumerate(ACCEPTOR_WORDS, 1))
    return MaxEntTables(_read_table(folder, "me2x5", 7), tuple(acceptor))
