"""Derive the bundled table of IUPAC motifs from the human matrices of Ray et al. 2013.

RNAFATE_DATA=... python models/build_motif_table.py tools/rnafate/bundled/rbp_motifs.tsv
"""

import os
import sys
from pathlib import Path

from rnafate.formats.motifs.databases import read_motifs
from rnafate.formats.output import open_output
from rnafate.formats.tables.tsv import tsv_rows

HEADER = """\
# IUPAC consensus of the 102 human RNAcompete motifs of Ray et al. (2013),
# "A compendium of RNA-binding motifs for decoding gene regulation", Nature 499:172, doi:10.1038/nature12311.
# Each letter is the code nearest to that position's probabilities. Made by models/build_motif_table.py.
id\tprotein\tconsensus
"""

if __name__ == "__main__":
    folder = Path(os.environ["RNAFATE_DATA"]) / "localization" / "motifs"
    motifs = read_motifs(folder / "Ray2013_rbp_Homo_sapiens.meme.gz")
    columns = {
        "id": [motif.id for motif in motifs],
        "protein": [",".join(motif.proteins) for motif in motifs],
        "consensus": [motif.consensus for motif in motifs],
    }
    with open_output(sys.argv[1] if len(sys.argv) > 1 else None) as stream:
        stream.write(HEADER.encode() + tsv_rows(columns))
