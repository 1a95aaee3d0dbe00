"""Run one kind of ablation, from the input files to its tables."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Unpack

import numpy as np
import pandas as pd

from rnafate.arrays import Floats, Indexes
from rnafate.batches import passed_over
from rnafate.errors import InputError, UsageError
from rnafate.formats.genome import open_genome
from rnafate.formats.junctions.rmats import read_retained_introns
from rnafate.formats.motifs.databases import read_motifs
from rnafate.formats.tables.ids import Selection
from rnafate.formats.tables.labels import Labels, match_labels, read_labels_named
from rnafate.formats.tables.read import TableInput
from rnafate.genomics.transcript import Transcript
from rnafate.interpret.ablate import retention, sites, stretches
from rnafate.interpret.ablate.baseline import NO_SITE, Baseline, Outcome
from rnafate.interpret.ablate.motif_sets import against_random_sets, motif_changes, read_motif_sets
from rnafate.interpret.ablate.paired import paired_tests
from rnafate.interpret.ablate.settings import AblationSettings
from rnafate.localization.bundled.transfer import load_localizer
from rnafate.localization.inputs import Reading, TranscriptInput, Transcripts, reads_transcripts
from rnafate.localization.localizer import AnyModel, Localizer
from rnafate.localization.segments import SEGMENTS

log = logging.getLogger(__name__)

MAX_CHANGES = 5_000_000  # their results are held in memory
TOO_MANY = f"that makes over {MAX_CHANGES:,} changes; split the RNAs into several runs"
WHOLE_NUMBERS = ("start", "end", *sites.DETAILS)


@dataclass(frozen=True, eq=False)
class Ablation:
    changes: pd.DataFrame  # one row for each RNA and change
    tests: pd.DataFrame
    random_sets: pd.DataFrame | None = None  # for motifs: the t statistic of each random set


@dataclass(frozen=True, eq=False)
class _Study:
    given: TranscriptInput
    localizer: Localizer
    labels: Labels | None
    ids: Sequence[str] | None
    settings: AblationSettings
    threads: int | None

    def baseline(
        self,
        changes_each: int,
        keep_protein: bool = False,
        select: Callable[[list[Transcript]], list[Transcript]] = list,
    ) -> Baseline:
        """Of the RNAs that `ids` name and that `select` passes."""
        named, transcripts = Selection[Transcript](self.ids or ()), []
        for batch in self.given.batches_with_cds():
            for one in batch if named else ():
                named.offer(one.id, (one.gene, one.gene_name), partial(replace, one))
            transcripts += [] if named else select(batch)
            if len(transcripts) * changes_each > MAX_CHANGES:
                raise InputError(TOO_MANY)
        transcripts += select(named.records())
        return Baseline(transcripts, self.localizer, keep_protein, self.threads)

    def classes(self, baseline: Baseline) -> tuple[Floats, Indexes, list[str]]:
        """Which RNAs are positive (by labels, else by calls), their genes, and the labels given."""
        transcripts, truth, labelled = baseline.transcripts, baseline.calls[:-1].copy(), []
        genes = [transcript.gene for transcript in transcripts]
        if (labels := self.labels) and transcripts:
            rows = match_labels(labels, [transcript.id for transcript in transcripts], genes)
            labelled = [name for name in labels.names if name in baseline.labels]
            for name in labelled:
                known = labels.truth[rows, labels.names.index(name)]
                truth[:, baseline.labels.index(name)] = np.where(rows >= 0, known, np.nan)
            if labels.genes:
                named = [labels.genes[row] if row >= 0 else None for row in rows]
                genes = [gene or other for gene, other in zip(genes, named, strict=True)]
        names = [gene or transcript.id for gene, transcript in zip(genes, transcripts, strict=True)]
        return truth, pd.factorize(np.array(names, object))[0], labelled

    def tests(self, baseline: Baseline, outcome: Outcome, changes: Sequence[str]) -> pd.DataFrame:
        wanted = list(product(changes, baseline.labels))
        return paired_tests(outcome, wanted, baseline.labels, *self.classes(baseline))


def _changes_table(outcome: Outcome, labels: Sequence[str]) -> pd.DataFrame:
    table = outcome.records.astype({name: "Int64" for name in WHOLE_NUMBERS if name in outcome.records})
    numbers = {
        f"delta_{label}": outcome.after[:, at] - outcome.before[:, at] for at, label in enumerate(labels)
    }
    numbers |= {f"before_{label}": outcome.before[:, at] for at, label in enumerate(labels)}
    return table.assign(**numbers)


def _segments(study: _Study, _: TableInput | None) -> Ablation:
    baseline = study.baseline(len(SEGMENTS))
    outcome = baseline.measure(stretches.segment_changes(baseline.transcripts), ("start", "end"))
    return Ablation(_changes_table(outcome, baseline.labels), study.tests(baseline, outcome, SEGMENTS))


def _windows(study: _Study, _: TableInput | None) -> Ablation:
    baseline, width = study.baseline(1), study.settings.window
    changes = stretches.window_changes(baseline.transcripts, width, study.settings.step or max(width // 4, 1))
    outcome = baseline.measure(changes, ("start", "end", "segment"))
    return Ablation(
        _changes_table(outcome, baseline.labels), stretches.strongest_windows(outcome, baseline.labels)
    )


def _pwms(study: _Study, source: TableInput | None) -> Ablation:
    if isinstance(source, pd.DataFrame):
        raise UsageError("PWMs are given as the path of a MEME, CISBP-RNA or ATtRACT file")
    settings = study.settings
    if not (pwms := read_motifs(source, settings.species)):
        raise InputError("holds no motifs; give --pwms alone to use the bundled ones", source)
    baseline = study.baseline(len(pwms), keep_protein=True)
    outcome = baseline.measure(
        sites.pwm_changes(baseline.transcripts, pwms, settings.min_score), sites.DETAILS
    )
    tests = study.tests(baseline, outcome, [pwm.id for pwm in pwms])
    tests.insert(1, "consensus", tests["change"].map({pwm.id: pwm.consensus for pwm in pwms}))
    tests.insert(2, "proteins", tests["change"].map({pwm.id: ",".join(pwm.proteins) or None for pwm in pwms}))
    least_drops = max(settings.consistent_drop * baseline.statuses.count("ok") - 1e-9, 1)
    flags = {
        "large_drop": tests["delta"] <= -settings.large_drop,
        "consistent_drop": tests["drops"] >= least_drops,
    }
    for name, flagged in flags.items():
        tests[name] = flagged.astype("Int64").where(tests["group"] == "positive")
    return Ablation(_changes_table(outcome, baseline.labels), tests)


def _motifs(study: _Study, source: TableInput | None) -> Ablation:
    if source is None:
        raise UsageError("masking motifs needs their table, such as motifs.tsv")
    sets = read_motif_sets(source, study.localizer.classes, study.settings.top)
    baseline = study.baseline(len(sets), keep_protein=True)
    outcome = baseline.measure(motif_changes(baseline.transcripts, sets), sites.DETAILS)
    truth, genes, labelled = study.classes(baseline)
    tests = paired_tests(
        outcome, [(one.name, one.label) for one in sets], baseline.labels, truth, genes, labelled
    )
    words = {one.name: ",".join(word for word, _ in one.words) for one in sets}
    tests.insert(1, "consensus", tests["change"].map(words))
    tests[["sample_t", "random_sets", "random_p"]] = np.nan
    drawn = [pd.DataFrame({"change": [], "label": [], "sample_t": [], "random_t": []})]
    for pooled in (one for one in sets if one.pooled):
        column = baseline.labels.index(pooled.label)
        rows = np.flatnonzero(
            (truth[:, column] == (not pooled.away)) & ~np.isnan(baseline.calls[:-1, column])
        )
        rows = rows[np.sort(np.unique(genes[rows], return_index=True)[1])]
        t, random, p = against_random_sets(baseline, pooled, rows, study.settings)
        row = (tests["change"] == pooled.name) & (
            tests["group"] == ("negative" if pooled.away else "positive")
        )
        tests.loc[row, ["sample_t", "random_sets", "random_p"]] = t, len(random), p
        drawn.append(
            pd.DataFrame({"change": pooled.name, "label": pooled.label, "sample_t": t, "random_t": random})
        )
    random_sets = pd.concat([table for table in drawn if len(table)] or drawn[:1], ignore_index=True)
    return Ablation(
        _changes_table(outcome, baseline.labels), tests.astype({"random_sets": "Int64"}), random_sets
    )


def _introns(study: _Study, source: TableInput | None) -> Ablation:
    """Both readings of an intron in a CDS are tested, since they can give opposite answers."""
    if (genome_path := study.given.genome) is None:
        raise UsageError("retaining introns needs their sequence: give an annotation with its --genome")
    events = None if source is None else read_retained_introns(source)
    if study.given.annotation is not None:  # the RNAs come from FASTA, and only the introns from the genome
        study = replace(study, given=replace(study.given, genome=None))
    baseline = study.baseline(1, select=list if events is None else retention.host_finder(events))
    transcripts, labels = baseline.transcripts, baseline.labels
    if events is None and sum(len(one.structure.exons) for one in transcripts if one.structure) > MAX_CHANGES:
        raise InputError(TOO_MANY)
    with open_genome(genome_path) as genome:
        contigs = [one.structure.contig for one in transcripts if one.structure]
        genome.require_shared_contig(contigs, study.given.annotation)
        as_cds, with_stop = (
            baseline.measure(retention.annotated_changes(transcripts, genome, counted), retention.DETAILS)
            if events is None
            else baseline.measure(
                retention.event_changes(transcripts, events, genome, counted), retention.EVENT_DETAILS
            )
            for counted in (True, False)
        )
    truth, genes, _ = study.classes(baseline)  # an RNA's introns are not separate RNAs, so there is no AUROC
    tests = [
        paired_tests(outcome, list(product([retention.NAME], labels)), labels, truth, genes).assign(
            change=name
        )
        for name, outcome in ((retention.NAME, as_cds), (retention.WITH_STOP, with_stop))
    ]
    deltas = dict(
        zip([f"stop_delta_{label}" for label in labels], (with_stop.after - with_stop.before).T, strict=True)
    )
    return Ablation(_changes_table(as_cds, labels).assign(**deltas), pd.concat(tests, ignore_index=True))


METHODS = {"segments": _segments, "motifs": _motifs, "pwms": _pwms, "windows": _windows, "introns": _introns}


def _labels(source: TableInput, names: Sequence[str]) -> Labels:
    labels = read_labels_named(source, names)
    if not set(labels.names) & set(names):
        raise InputError(
            f"has the labels {', '.join(labels.names)}, but the model has {', '.join(names)}; rename one",
            labels.source,
        )
    if lacking := [name for name in names if name not in labels.names]:
        log.info("%s has no %s, so the model's calls stand in", labels.source, ", ".join(lacking))
    return labels


@reads_transcripts
def ablate(
    transcripts: Transcripts,
    method: str,
    source: TableInput | None = None,
    *,
    model: AnyModel = None,
    labels: TableInput | None = None,
    ids: Sequence[str] | None = None,
    settings: AblationSettings | None = None,
    threads: int | None = None,
    **reading: Unpack[Reading],
) -> Ablation:
    """Change each RNA and predict again.

    transcripts: FASTA, an annotation, or a pandas table with `id` and `sequence`.
    method: mask "segments", "motifs", the sites of "pwms" or sliding "windows", or retain "introns".
    source: the table of motifs, the PWMs (default: bundled) or the rMATS table (default: all introns).
    model: as in `predict`.
    labels: a table of which RNAs are positive; by default the model's calls on the intact RNAs.
    ids: the only RNAs to change, by their own ids or their genes' ids or symbols.
    settings: the `AblationSettings`.
    threads: by default, the CPUs that the job was granted.
    """
    if method not in METHODS:
        raise UsageError(f"the method is one of {', '.join(METHODS)}, not {method!r}")
    localizer, settings = load_localizer(model), settings or AblationSettings()
    given = TranscriptInput(transcripts, **reading)
    if not localizer.classes:
        raise InputError(
            "ablate needs a model of classes, and this one has only numbers; train on the calls too"
        )
    known = None if labels is None else _labels(labels, localizer.classes)
    found = METHODS[method](_Study(given, localizer, known, ids, settings, threads), source)
    found.tests.insert(0, "method", method)
    statuses = Counter(status for status in found.changes["status"].tolist() if status != NO_SITE)
    log.info("made %d changes%s", statuses["ok"], passed_over(statuses, "made"))
    return found
