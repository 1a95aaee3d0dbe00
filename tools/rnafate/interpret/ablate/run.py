"""Run one kind of ablation, from the input files to its tables."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Unpack

import numpy as np
import pandas as pd

from rnafate.arrays import Floats, as_list
from rnafate.batches import passed_over
from rnafate.errors import InputError, UsageError
from rnafate.formats.genome import GenomeFile, open_genome
from rnafate.formats.junctions.rmats import read_retained_introns
from rnafate.formats.motifs.databases import read_motifs
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.labels import Labels, chosen_labels, read_labels_named
from rnafate.formats.tables.read import TableInput
from rnafate.formats.transcripts import check_fit
from rnafate.formats.variants import read_variants
from rnafate.interpret.ablate import retention, sites, stretches, variants
from rnafate.interpret.ablate.baseline import NO_SITE
from rnafate.interpret.ablate.decoys import against_decoys
from rnafate.interpret.ablate.motif_sets import against_random_sets, motif_changes, read_motif_sets
from rnafate.interpret.ablate.paired import paired_tests
from rnafate.interpret.ablate.settings import AblationSettings
from rnafate.interpret.ablate.study import MAX_CHANGES, TOO_MANY, Ablation, Study, changes_table
from rnafate.localization.bundled.transfer import load_localizer
from rnafate.localization.inputs import Reading, TranscriptInput, Transcripts, reads_transcripts
from rnafate.localization.localizer import AnyModel
from rnafate.localization.segments import SEGMENTS
from rnafate.sequence.iupac import matrix_of
from rnafate.wording import counted

log = logging.getLogger(__name__)


def _segments(study: Study, _: TableInput | None) -> Ablation:
    baseline = study.baseline(len(SEGMENTS))
    outcome = baseline.measure(stretches.segment_changes(baseline.transcripts), ("start", "end"))
    wanted = list(product(SEGMENTS, baseline.labels))
    tests = paired_tests(outcome, wanted, baseline.labels, *study.classes(baseline))
    return Ablation(changes_table(outcome, baseline.labels), tests)


def _windows(study: Study, _: TableInput | None) -> Ablation:
    baseline, width = study.baseline(1), study.settings.window
    changes = stretches.window_changes(baseline.transcripts, width, study.settings.step or max(width // 4, 1))
    outcome = baseline.measure(changes, ("start", "end", "segment"))
    return Ablation(
        changes_table(outcome, baseline.labels), stretches.strongest_windows(outcome, baseline.labels)
    )


def _pwms(study: Study, source: TableInput | None) -> Ablation:
    if isinstance(source, pd.DataFrame):
        raise UsageError("PWMs are given as the path of a MEME, CISBP-RNA or ATtRACT file")
    settings = study.settings
    if not (pwms := read_motifs(source, settings.species)):
        raise InputError("holds no motifs; give --pwms alone to use the bundled ones", source)
    baseline = study.baseline(len(pwms), keep_protein=True)
    outcome = baseline.measure(
        sites.pwm_changes(baseline.transcripts, pwms, settings.min_score), sites.DETAILS
    )
    truth, genes, labelled = study.classes(baseline)
    wanted = list(product([pwm.id for pwm in pwms], baseline.labels))
    tests = paired_tests(outcome, wanted, baseline.labels, truth, genes, labelled)
    tests.insert(1, "consensus", tests["change"].map({pwm.id: pwm.consensus for pwm in pwms}))
    tests.insert(2, "proteins", tests["change"].map({pwm.id: ",".join(pwm.proteins) or None for pwm in pwms}))
    least_drops = max(settings.consistent_drop * baseline.statuses.count("ok") - 1e-9, 1)
    flags = {
        "large_drop": tests["delta"] <= -settings.large_drop,
        "consistent_drop": tests["drops"] >= least_drops,
    }
    for name, flagged in flags.items():
        tests[name] = flagged.astype("Int64").where(tests["group"] == "positive")

    def find(finder: sites.SiteFinder, matrices: Sequence[Floats]) -> list[sites.Sites]:
        return [finder.pwm_sites(matrix, settings.min_score) for matrix in matrices]

    motifs = {pwm.id: ([pwm.matrix], find) for pwm in pwms}
    tests = against_decoys(tests, baseline, outcome, motifs, (truth, genes), settings.seed)
    return Ablation(changes_table(outcome, baseline.labels), tests)


def _motifs(study: Study, source: TableInput | None) -> Ablation:
    if source is None:
        raise UsageError("masking motifs needs their table, such as motifs.tsv")
    sets = read_motif_sets(source, study.localizer.classes, study.settings.top)
    sets = [one for one in sets if one.label in study.tested]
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
    motifs = {one.name: ([matrix_of(word) for word, _ in one.words], one.sites_of) for one in sets}
    tests = against_decoys(tests, baseline, outcome, motifs, (truth, genes), study.settings.seed)
    random_sets = pd.concat([table for table in drawn if len(table)] or drawn[:1], ignore_index=True)
    return Ablation(
        changes_table(outcome, baseline.labels), tests.astype({"random_sets": "Int64"}), random_sets
    )


def _with_genome(study: Study, need: str) -> tuple[Study, FilePath]:
    if (genome := study.given.genome) is None:
        raise UsageError(f"{need}: give an annotation with its --genome")
    if study.given.annotation is not None:  # the RNAs come from FASTA, and only the rest from the genome
        check_fit(study.given.annotation, GenomeFile(genome, study.given.allow_noncanonical))
        study = replace(study, given=replace(study.given, genome=None))
    return study, genome


def _variants(study: Study, source: TableInput | None) -> Ablation:
    if source is None or isinstance(source, pd.DataFrame):
        raise UsageError("variants are given as the path of a VCF")
    study, genome_path = _with_genome(study, "variants need the transcripts' places")
    index = variants.VariantIndex(read_variants(source))
    with open_genome(genome_path) as genome:
        faulty = variants.faults(index.variants, genome, source)
        baseline = study.baseline(1, select=index.hosts)
        if sum(len(index.touching(one.structure)) for one in baseline.transcripts) > MAX_CHANGES:
            raise InputError(TOO_MANY)
        changes = variants.variant_changes(baseline.transcripts, index, faulty, genome)
        outcome = baseline.measure(changes, variants.DETAILS)
    return Ablation(
        changes_table(outcome, baseline.labels), variants.largest_changes(outcome, baseline.labels)
    )


def _introns(study: Study, source: TableInput | None) -> Ablation:
    """Both readings of an intron in a CDS are tested, since they can give opposite answers."""
    study, genome_path = _with_genome(study, "retaining introns needs their sequence")
    events = None if source is None else read_retained_introns(source)
    baseline = study.baseline(1, select=list if events is None else retention.host_finder(events))
    transcripts, labels = baseline.transcripts, baseline.labels
    if events is None and sum(len(one.structure.exons) for one in transcripts if one.structure) > MAX_CHANGES:
        raise InputError(TOO_MANY)
    with open_genome(genome_path) as genome:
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
    return Ablation(changes_table(as_cds, labels).assign(**deltas), pd.concat(tests, ignore_index=True))


METHODS = {
    "segments": _segments,
    "motifs": _motifs,
    "pwms": _pwms,
    "windows": _windows,
    "introns": _introns,
    "variants": _variants,
}


def _labels(source: TableInput, names: Sequence[str]) -> Labels:
    labels = read_labels_named(source, names)
    if not set(labels.names) & set(names):
        raise InputError(
            f"has the labels {', '.join(labels.names)}, but the model has {', '.join(names)}; rename one",
            labels.source,
        )
    if lacking := [name for name in names if name not in labels.names]:
        log.info(
            "%s has no %s, so the model's own calls are used as the labels", labels.source, ", ".join(lacking)
        )
    return labels


@reads_transcripts
def ablate(
    transcripts: Transcripts,
    method: str,
    source: TableInput | None = None,
    *,
    model: AnyModel = None,
    label: str | Sequence[str] = (),
    labels: TableInput | None = None,
    ids: Sequence[str] | None = None,
    settings: AblationSettings | None = None,
    threads: int | None = None,
    **reading: Unpack[Reading],
) -> Ablation:
    """Change each RNA and predict again.

    transcripts: FASTA, an annotation, or a pandas table with `id` and `sequence`.
    method: mask "segments", "motifs", the sites of "pwms" or sliding "windows"; retain "introns"; or
        apply "variants".
    source: the table of motifs, the PWMs (default: bundled), the rMATS table (default: all) or the VCF.
    model: as in `predict`.
    label: one or several of the model's labels; by default all.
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
    tested = chosen_labels(localizer.classes, as_list(label))
    known = None if labels is None else _labels(labels, tested)
    found = METHODS[method](Study(given, localizer, known, ids, settings, threads, tested), source)
    found.tests.insert(0, "method", method)
    statuses = Counter(status for status in found.changes["status"].tolist() if status != NO_SITE)
    log.info("made %s%s", counted(statuses["ok"], "change"), passed_over(statuses, "made"))
    return found
