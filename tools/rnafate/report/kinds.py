"""The tables that the report knows, and the columns that tell them apart."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

import pandas as pd

from rnafate.formats.tables.columns import spelling
from rnafate.report.sections import accuracy, causes, introns, reasons
from rnafate.report.sections.ablation_findings import NOTHING_CHANGED
from rnafate.report.sections.predictions import numbers, predictions
from rnafate.report.sections.samples import samples
from rnafate.report.sections.section import ACCURACY, CAUSES, INTRONS, PLACES, SAMPLES, Section


@dataclass(frozen=True)
class Kind:
    topic: str
    title: str
    columns: str  # that it must have, separated by spaces; * stands for any text
    section: Callable[[pd.DataFrame], Section]
    about: str
    if_empty: str = ""
    role: str = ""  # its name in the script that makes a gene's card


ISOFORMS = Kind(
    PLACES, "Isoforms", "id chrom start end strand exon_steps", lambda _: Section(),
    "The transcripts of the annotation, which a gene's card draws.", role="isoforms",
)  # fmt: skip
# In the order of the page. A table is of the kind whose columns it has most of.
KINDS = (
    Kind(
        SAMPLES, "Samples", "sample introns rnas", samples,
        "One row for each sample. A sample's own report has its genes.",
    ),
    Kind(
        INTRONS, "Intron scores", "chrom start end strand score status call", introns.scores,
        "The score is the probability that an intron is real, and not an artifact of alignment or library "
        "preparation. The rejected introns are listed first.",
        "No intron was scored.", "scores",
    ),
    Kind(
        INTRONS, "Corrections", "transcript_id change chrom start end new_start new_end", introns.changes,
        "Every change that was made to the annotation, with the probability that it is right.",
        "No transcript needed correcting.", "changes",
    ),
    Kind(
        INTRONS, "Dropped alignments", "alignments chrom start end strand score status call", introns.dropped,
        "One row for each rejected intron, with the number of alignments that had it.",
        "Filtering dropped no alignment.",
    ),
    Kind(
        INTRONS, "Removed transcripts", "transcript_id gene_id chrom start end strand score call",
        introns.removed,
        "One row for each intron that cost a transcript its place in the annotation.",
        "Filtering removed no transcript.", "removed",
    ),
    Kind(
        INTRONS, "Extracted introns", "chrom start end strand support", introns.extracted,
        "Support is the number of reads, or of transcripts, that hold the intron.",
        "The input holds no intron.",
    ),
    Kind(
        PLACES, "Predictions", "id status p_*", predictions,
        "Probabilities predicted from each RNA's sequence and, where known, its exons. They are not "
        "measurements.",
        "No RNA was scored.", "predictions",
    ),
    Kind(
        PLACES, "Predicted measurements", "id status *_low", numbers,
        "Numbers predicted by your own model. Four in five measurements should fall between low and high.",
        "No RNA was scored.", "predictions",
    ),
    ISOFORMS,
    Kind(
        CAUSES, "Causes", "id label probability toward away cause_*", reasons.causes,
        "Why the model places each RNA as it does. A cause may go with a place without bringing it about.",
        "No RNA was explained.", "causes",
    ),
    Kind(
        CAUSES, "Isoforms that differ",
        "gene_id label higher lower higher_probability lower_probability differs_by", reasons.contrasts,
        "Genes with two isoforms whose predictions are at least 0.1 apart.", role="contrasts",
    ),
    Kind(
        CAUSES, "Features", "label feature importance", causes.features,
        "What the model relies on. A feature may go with a place without causing it.",
        "The table of features is empty.",
    ),
    Kind(
        CAUSES, "Motifs", "label motif consensus support", causes.motifs,
        "Built from the k-mers that the model relies on. Each goes with the labels or, without labels, is "
        "commoner than the RNAs' lengths and composition explain.",
        "No motif stands out from chance.",
    ),
    Kind(
        CAUSES, "Matching proteins", "motif consensus protein target", causes.matches,
        "RNA-binding proteins whose known sites resemble a motif.",
        "No motif matched a known binding site.",
    ),
    Kind(
        CAUSES, "Gene sets", "label gene_set fdr", causes.gene_sets,
        "Whether the matching proteins fall in a set more often than the other proteins of the database do.",
        "No gene set could be tested.",
    ),
    Kind(
        CAUSES, "Ablation",
        "method change label group rnas genes before after delta called_before called_after p fdr",
        causes.ablation_tests,
        "Each RNA was changed and predicted again. Delta is the mean change in probability over genes.",
        NOTHING_CHANGED,
    ),
    Kind(
        CAUSES, "Deciding windows", "method id label start end segment before after delta",
        causes.ablation_tests,
        "For each RNA and place, the stretch whose masking moves the probability furthest against the call.",
        NOTHING_CHANGED,
    ),
    Kind(
        CAUSES, "Variants", "method change id label before after delta consequence evidence",
        causes.ablation_tests,
        "For each variant and place, the transcript that moves most. These predictions are unvalidated.",
        NOTHING_CHANGED,
    ),
    Kind(
        CAUSES, "Random motifs", "change label sample_t random_t", causes.random_sets,
        "What masking does with random motifs of the same length and about as many sites.",
    ),
    Kind(
        CAUSES, "Each change", "id change status delta_* before_*", causes.ablation_changes,
        "How each probability moved. RNAs that lack a motif's site are not listed for it.",
    ),
    Kind(
        ACCURACY, "Evaluation", "label metric value low high n", accuracy.evaluation,
        "Predictions against known labels. The figures hold only if the model never saw these records.",
        "The evaluation is empty.",
    ),
    Kind(
        ACCURACY, "Cross-validation", "part label", accuracy.training,
        "Each training record was scored by a model that saw neither it nor its close relatives.",
        "The table of cross-validated metrics is empty.",
    ),
    Kind(
        ACCURACY, "Co-localization", "tree robinson_foulds newick", accuracy.clustering,
        "Whether the predictions group the compartments as the labels do.",
    ),
)  # fmt: skip

# The other tables of `explain`, which its own plots are drawn from.
PASSED_OVER = ("label contribution", "label raw baseline", "label feature enrichment", "file kind label")
_OF_A_LABEL = re.compile(r"(p|call|delta|stop_delta|before)_")


def as_written(names: Sequence[str]) -> list[str]:
    """A header that R or a spreadsheet respelled, as rnafate wrote it. A label keeps its spelling."""
    measured = {name + end for name in names if f"{name}_low" in names for end in ("", "_low", "_high")}
    written = [name if _OF_A_LABEL.match(name) or name in measured else spelling(name) for name in names]
    if "id" not in written and "rna_type" in written:  # R keeps the ids as row names
        written = ["id" if name == "row_name" else name for name in written]
    return written if len(set(written)) == len(names) else list(names)


def has_columns(names: Sequence[str], wanted: str) -> bool:
    return all(any(fnmatchcase(name, pattern) for name in as_written(names)) for pattern in wanted.split())


def kind_of(names: Sequence[str]) -> Kind | None:
    fitting = [kind for kind in KINDS if has_columns(names, kind.columns)]
    return max(fitting, key=lambda kind: len(kind.columns.split()), default=None)
