"""Explain a model's predictions for transcripts or introns."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from rnafate.errors import InputError, UsageError
from rnafate.formats.layouts import ANNOTATIONS, Format, layout_of
from rnafate.formats.streams import FilePath, open_source
from rnafate.formats.tables.features import is_feature_table
from rnafate.formats.tables.labels import chosen_labels
from rnafate.formats.tables.read import TableInput
from rnafate.formats.tables.tsv import Columns, to_frame, tsv_header, tsv_rows
from rnafate.interpret.explain.by_permutation import permutation_tables
from rnafate.interpret.explain.by_shap import shap_tables
from rnafate.interpret.explain.ranking import Ranking
from rnafate.interpret.explain.settings import ExplainSettings
from rnafate.interpret.explain.subjects import IntronSubject, Subject, TranscriptSubject
from rnafate.introns import model as intron_model
from rnafate.introns.evidence.gather import NO_EVIDENCE, EvidenceFiles
from rnafate.learn.model_file import Model, as_model
from rnafate.localization import localizer
from rnafate.localization.bundled.transfer import load_localizer
from rnafate.localization.inputs import Reading, TranscriptInput, reads_transcripts
from rnafate.sequence.kmers import KMER_FEATURE

log = logging.getLogger(__name__)


def _holds_introns(source: TableInput) -> bool:
    """False for what could be either, and for a pipe, which a first look would use up."""
    if isinstance(source, pd.DataFrame):
        return "chrom" in source.columns
    if not Path(source).is_file():
        return not Path(source).exists() and bool(re.match(r"\s*[^\s/]+ ?: ?\d", os.fspath(source)))
    with open_source(source) as opened:
        if is_feature_table(opened):
            return False
        layout = layout_of(opened, "FASTA, GTF, GFF3, BED, BAM, junctions or a table from featurize")
    return layout.format not in (*ANNOTATIONS, Format.FASTA)


def subject_of(
    given: TranscriptInput, model: FilePath | Model | None, introns: bool, evidence: EvidenceFiles, mode: str
) -> Subject:
    """The model tells which kind the input is; without one, the options and the input do."""
    introns = introns or bool(set(evidence.kinds()) - {"annotation"})
    if model is None:
        introns = introns or _holds_introns(given.transcripts)
    else:
        model, name = as_model(model, intron_model.KIND, localizer.KIND)
        if model.kind == localizer.KIND and (introns or _holds_introns(given.transcripts)):
            raise InputError("is a localization model, but the input or the options are for introns", name)
        introns = model.kind == intron_model.KIND
    if not introns:
        return TranscriptSubject(given, load_localizer(model))
    if given.genome_file is None:
        raise UsageError("introns need --genome")
    evidence = replace(evidence, annotation=given.annotation or evidence.annotation)
    loaded = intron_model.load_intron_model(model, mode)
    return IntronSubject(given.transcripts, given.genome_file, evidence, loaded)


def _summarize(features: Columns) -> None:
    if not len(features["label"]):
        return
    important = [name for name, flag in zip(features["feature"], features["important"], strict=True) if flag]
    found = f"important features: {len(important) or 'none'}"
    if any(map(KMER_FEATURE.fullmatch, features["feature"])):
        kmers = sum(bool(KMER_FEATURE.fullmatch(name)) for name in important)
        found += f", of which k-mers: {kmers or 'none'}" if important else ", so no important k-mer"
    log.info("%s: the leading feature is %s; %s", features["label"][0], features["description"][0], found)


def explanation_tables(subject: Subject, settings: ExplainSettings) -> Iterator[tuple[str, Columns]]:
    """Batches of the result tables, each with its table's name."""
    method = shap_tables if settings.labels is None else permutation_tables
    ranking = Ranking(subject.descriptions, settings.thresholds)
    for name, columns in method(subject, chosen_labels(subject.labels, settings.label), ranking, settings):
        if name == "features":
            _summarize(columns)
        yield name, columns


def frames(batches: dict[str, list[Columns]]) -> dict[str, pd.DataFrame]:
    """Batches of no rows, which know no types, count only where there are no others."""
    return {
        name: to_frame([one for one in parts if len(one["label"])] or parts[:1])
        for name, parts in batches.items()
    }


@reads_transcripts
def explain(
    source: TableInput,
    *,
    model: FilePath | Model | None = None,
    introns: bool = False,
    evidence: EvidenceFiles = NO_EVIDENCE,
    mode: str = "standard",
    **options: Any,
) -> dict[str, pd.DataFrame]:
    """The tables of `rnafate explain` by name: `features`, and with SHAP `causes`, `contributions` and more.

    source: anything that `predict` or `score_introns` takes.
    model: from `train` or `train_intron_model`; by default the bundled one for that kind of source.
    introns: explain an annotation's introns, not its transcripts. `annotation` is then the reference.
    evidence, mode: for introns, as in `score_introns`.
    method: "shap" (the default), or "permutation", which needs `labels`.
    label: one or several of the model's labels; by default all.
    records: the ids or genes that get `waterfalls` and `tracks`; by default each label's two extremes.
    top: how many contributions are listed for each record and label (default 10; None for all).
    labels: a table of the true labels, of records that the model did not learn from.
    shuffles, max_records: how often each feature is shuffled (15), among how many records at most (5,000).
    thresholds: the `ImportanceRules`.
    seed, threads: of the samples and shuffles; and by default the CPUs that the job was granted.
    """
    given = TranscriptInput(
        source, **{key: options.pop(key) for key in Reading.__annotations__ if key in options}
    )
    settings, batches = ExplainSettings(**options), dict[str, list[Columns]]()
    for name, columns in explanation_tables(subject_of(given, model, introns, evidence, mode), settings):
        batches.setdefault(name, []).append(columns)
    return frames(batches)


PER_RECORD = ("records", "contributions", "causes")


def write_tables(tables: Iterable[tuple[str, Columns]], folder: Path) -> dict[str, pd.DataFrame]:
    """Write `folder`/NAME.tsv, and return the tables that do not grow with the input."""
    kept: dict[str, list[Columns]] = {}
    for name, columns in tables:
        with (folder / f"{name}.tsv").open("ab") as stream:
            if not stream.tell():
                stream.write(tsv_header(columns))
            stream.write(tsv_rows(columns))
        if name not in PER_RECORD:
            kept.setdefault(name, []).append(columns)
    return frames(kept)
