"""A sample's main figures as one row, which MultiQC and a report across samples both read."""

from collections.abc import Mapping

from rnafate.formats.tables.tsv import tsv_header, tsv_rows

FIGURES = {
    "introns": "introns",
    "percent_real": "introns that look real (%)",
    "mended": "transcripts mended",
    "removed": "transcripts removed",
    "rnas": "RNAs",
    "percent_caution": "RNAs with a caution (%)",
    "percent_nuclear": "RNAs called nuclear (%)",
    "percent_er": "RNAs at the ER (%)",
}
# MultiQC's custom content, in any file whose name ends in _mqc.tsv.
FOR_MULTIQC = b"""\
# id: rnafate
# section_name: rnafate
# description: Which introns are real, and where the RNAs go.
# plot_type: table
"""


def summary_text(sample: str, figures: Mapping[str, float]) -> bytes:
    """A figure that is not known is an empty cell, since MultiQC takes NA for a word."""
    cells = {name: [format(round(figures[name], 1), ".10g") if name in figures else ""] for name in FIGURES}
    return FOR_MULTIQC + tsv_header(["sample", *FIGURES]) + tsv_rows({"sample": [sample], **cells})
