"""From important k-mers to tables of motifs, their proteins and those proteins' gene sets."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from itertools import chain
from typing import Any, Unpack

import numpy as np
import pandas as pd

from rnafate.arrays import Floats
from rnafate.batches import progress
from rnafate.errors import InputError, UsageError
from rnafate.formats.motifs.databases import read_motifs
from rnafate.formats.motifs.gmt import read_gene_sets
from rnafate.formats.motifs.motif import Motif
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.labels import read_labels_named
from rnafate.formats.tables.read import TableInput
from rnafate.interpret.motifs.assembly import MAX_LENGTH, MotifRules, assemble
from rnafate.interpret.motifs.association import Association, Strata, hypotheses
from rnafate.interpret.motifs.chance import Chance, excess
from rnafate.interpret.motifs.cohort import Cohort, gather, one_of_each, testable
from rnafate.interpret.motifs.gene_sets import enrichment
from rnafate.interpret.motifs.important_kmers import KmerSet, read_kmer_sets
from rnafate.interpret.motifs.matching import match_motifs
from rnafate.interpret.motifs.word_index import WordIndex
from rnafate.localization.inputs import Reading, TranscriptInput, Transcripts, reads_transcripts
from rnafate.localization.segments import segment_spans
from rnafate.sequence.kmers import KMER_REGIONS
from rnafate.stats.false_discovery import false_discovery_rates
from rnafate.wording import counted

log = logging.getLogger(__name__)

TEST_COLUMNS = [field.name for field in fields(Association)]
COLUMNS = ["label", "motif", "consensus", "segment", "direction", "support", "sites", "importance"]
COLUMNS += TEST_COLUMNS
CHANCE_COLUMNS = ["holders", "expected_holders"]
CLASS_OF = {"toward": (1,), "away": (0,), "mixed": (0, 1)}


@dataclass(frozen=True, eq=False)
class MotifResults:
    motifs: pd.DataFrame  # the most telling first
    matrices: list[Motif]  # in the same order
    matches: pd.DataFrame
    gene_sets: pd.DataFrame | None


def _of_segment(
    cohort: Cohort,
    sets: list[KmerSet],
    truths: Mapping[str, Floats],
    rules: MotifRules,
    held_out: bool,
    labels: int,
) -> Iterator[list[dict[str, Any]]]:
    """The motifs of each set of k-mers, all of one segment. `labels` is how many were searched."""
    segment, genes = sets[0].segment, cohort.genes
    sequences = [one.sequence[slice(*segment_spans(one)[segment])] for one in cohort.transcripts]
    index, chance = WordIndex(sequences), Chance(sequences)
    with_segment = np.where(index.lengths > 0, 1, np.nan)
    unrelated = one_of_each(cohort.families, with_segment) == 1
    for kmers in sets:
        truth = truths.get(kmers.label)
        if truth is None or held_out:
            chosen = one_of_each(genes, np.ones(len(genes))) == 1
        else:  # as in RNAlight, k-mers are tiled onto the class that they point to
            chosen = np.isin(one_of_each(genes, truth), CLASS_OF[kmers.direction])
        tested = None if truth is None else one_of_each(cohort.families, truth * with_segment)
        rows = []
        for motif in assemble(index, chosen, kmers.importance, rules):
            holds, copies = np.zeros(len(sequences), bool), chance.copies(motif.consensus)
            sites = index.find(motif.consensus)
            holds[index.owners(sites)] = True
            row = {"label": kmers.label, "segment": segment, "direction": kmers.direction, **vars(motif)}
            row |= excess(holds[unrelated], copies[unrelated])
            if tested is not None:
                strata = Strata(chance.copies_but_for_repeats(motif.consensus, index, sites), tested)
                row |= asdict(strata.test(np.flatnonzero(holds)))
            if tested is None or not held_out:
                words = hypotheses(motif.consensus, rules.min_length, len(index.bases))
                row["hypotheses"] = len(KMER_REGIONS) * labels * words
            rows.append(row)
        yield rows


def _distinct(rows: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Leave out a motif that is part of one with more support, whichever set of k-mers gave either."""
    kept: defaultdict[tuple[str, str], str] = defaultdict(str)
    for row in sorted(rows, key=lambda row: (-row["support"], -len(row["consensus"]))):
        if row["consensus"] not in kept[row["label"], row["segment"]]:
            kept[row["label"], row["segment"]] += row["consensus"] + " "
            yield row


def _ranked(rows: list[dict[str, Any]]) -> pd.DataFrame:
    table = pd.DataFrame(list(_distinct(rows)), columns=[*COLUMNS, *CHANCE_COLUMNS, "matrix", "hypotheses"])
    table = table.astype(
        dict.fromkeys(TEST_COLUMNS[:4], "Int64") | dict.fromkeys([*TEST_COLUMNS[4:], "hypotheses"], "float")
    )
    table["weight"] = table["support"] * table["importance"]
    tests = table["hypotheses"].fillna(len(table)).to_numpy()  # held-out labels test only what was found
    table["fdr"] = false_discovery_rates(table["p"].to_numpy(), tests)
    table = table.sort_values(["fdr", "chi2", "weight"], ascending=[True, False, False], ignore_index=True)
    return table.assign(motif=[f"motif_{number}" for number in range(1, len(table) + 1)])


def _summarize(table: pd.DataFrame, sets: Mapping[str, list[KmerSet]], max_fdr: float) -> None:
    if not sets:
        log.warning("the table of features has no rows, so there is no motif")
    for label, kmers in sets.items():
        found = table[table["label"] == label]
        if not kmers:
            log.warning("%s has no important k-mer, so no motif", label)
        elif found.empty:
            log.warning("%s has important k-mers, but they form no motif in these transcripts", label)
        else:
            passed = found.loc[found["fdr"] <= max_fdr, "consensus"].tolist()
            test = (
                "went with the labels"
                if found["chi2"].notna().any()
                else "occurred more often than by chance"
            )
            first = f"; the first is {passed[0]}" if passed else ""
            log.info(
                "%s: of %s, %d %s at an FDR of %g%s",
                label,
                counted(len(found), "candidate"),
                len(passed),
                test,
                max_fdr,
                first,
            )


@reads_transcripts
def find_motifs(
    transcripts: Transcripts,
    features: TableInput,
    labels: TableInput | None = None,
    *,
    database: FilePath | None = None,
    species: str | None = None,
    gene_sets: FilePath | None = None,
    rules: MotifRules | None = None,
    held_out: bool = False,
    max_fdr: float = 0.05,
    match_fdr: float = 0.1,
    min_overlap: int = 5,
    max_mb: float = 30,
    threads: int | None = None,
    **reading: Unpack[Reading],
) -> MotifResults:
    """Assemble important k-mers into motifs, and match them to those of RNA-binding proteins.

    transcripts: FASTA, an annotation, or a pandas table with `id` and `sequence`.
    features: the table of that name from `explain`.
    labels: a table to test each motif against, in place of testing whether it is commoner than by chance.
    database, species: MEME, CISBP-RNA or ATtRACT motifs (by default the bundled), and which species' to use.
    gene_sets: a GMT file to test the motifs' proteins against.
    rules: the `MotifRules` for assembly.
    held_out: whether `labels` played no part in `features`, so that only the motifs found are corrected for.
    max_fdr, match_fdr: the false discovery rates up to which a motif is kept, and of a match to the database.
    min_overlap: of a match, in nt.
    max_mb: the transcripts are sampled down to this many million bases.
    threads: by default, the CPUs that the job was granted.
    """
    rules = rules or MotifRules()
    if held_out and labels is None:
        raise UsageError("--held-out says something of the labels, so it needs --labels")
    if not 1 <= rules.min_length <= MAX_LENGTH:
        raise UsageError(f"the least length of a motif must be from 1 to {MAX_LENGTH}")
    sets, known = read_kmer_sets(features), read_motifs(database, species)
    if not known:
        raise InputError("holds no motifs; leave out --database to use the bundled ones", database)
    genes = None if gene_sets is None else read_gene_sets(gene_sets)
    given = None if labels is None else read_labels_named(labels, list(sets))
    batches = TranscriptInput(transcripts, **reading).batches_with_cds()
    cohort = gather(chain.from_iterable(batches), given, max_mb * 1e6)
    truths = testable(cohort, given, list(sets)) if given and cohort.transcripts else {}

    rows, every = [], [kmers for of_label in sets.values() for kmers in of_label]
    with progress("sets of k-mers", len(every)) as advance:
        for segment in sorted({kmers.segment for kmers in every}):
            of_segment = [kmers for kmers in every if kmers.segment == segment]
            for found in _of_segment(cohort, of_segment, truths, rules, held_out, len(sets)):
                rows += found
                advance(1)
    _summarize(table := _ranked(rows), sets, max_fdr)
    table = table[table["fdr"] <= max_fdr].copy()

    matrices = [
        Motif(name, matrix, sites=sites)
        for name, matrix, sites in table[["motif", "matrix", "sites"]].to_numpy()
    ]
    matches = match_motifs(matrices, known, match_fdr, min_overlap)
    matches.insert(0, "label", matches["motif"].map(table.set_index("motif")["label"]))
    named = matches.dropna(subset="protein").drop_duplicates(["motif", "protein"])
    table["proteins"] = table["motif"].map(named.groupby("motif")["protein"].agg(",".join))
    enriched = None
    if genes is not None:
        matched = {label: named.loc[named["label"] == label, "protein"] for label in sets}
        enriched = enrichment(matched, (protein for motif in known for protein in motif.proteins), genes)
    return MotifResults(table[[*COLUMNS, "fdr", "proteins", *CHANCE_COLUMNS]], matrices, matches, enriched)
