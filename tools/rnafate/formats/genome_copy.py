"""Write a genome in the form that opens at once: plain FASTA with its .fai index."""

import logging

from rnafate.formats.output import open_output
from rnafate.formats.streams import FilePath
from rnafate.genomics.genome import open_genome

log = logging.getLogger(__name__)

LINE = 1 << 12
BASES_AT_ONCE = LINE << 10


def write_indexed_genome(path: FilePath, output: FilePath) -> None:
    """Write `output` and `output`.fai, in samtools' format. Case is kept."""
    with open_genome(path) as genome, open_output(f"{output}.fai") as index, open_output(output) as fasta:
        offset = 0
        for contig, length in genome.lengths.items():
            offset += fasta.write(f">{contig}\n".encode())
            width = min(length, LINE)
            index.write(f"{contig}\t{length}\t{offset}\t{width}\t{width + 1}\n".encode())
            for start in range(0, length, BASES_AT_ONCE):
                bases = genome.fetch(contig, start, min(start + BASES_AT_ONCE, length))
                offset += fasta.write(
                    b"".join(bases[at : at + LINE] + b"\n" for at in range(0, len(bases), LINE))
                )
        log.info("indexed %d bases in %d contigs", sum(genome.lengths.values()), len(genome.lengths))
