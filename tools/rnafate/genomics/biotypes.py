"""Which of the annotators' transcript types make no protein."""

import re

# From GENCODE, Ensembl and the Sequence Ontology. A bare "transcript", "other" or "TEC" says nothing.
_NONCODING = re.compile(
    r"(?<!^m)(?<!messenger_)rna$|pseudogen|retained_intron|processed_transcript|antisense|sense_intronic"
    r"|sense_overlapping|non_?coding|ribozyme|cds_not_defined",
    re.IGNORECASE,
)


def is_noncoding(biotype: str) -> bool:
    return biotype.upper() != "RNA" and _NONCODING.search(biotype) is not None
