"""Explain a model's predictions for transcripts or introns."""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from rnafate.errors import InputError, UsageError
from rnafate.formats.layouts import ANNOTATIONS, Format, layout_of
from rnafate.formats.streams import FilePath, open_source
from rnafate.formats.tables.features import is_feature_table
from rnafate.formats.tables.read import TableInput
from rnafate.formats.tables.tsv import Columns, to_frame
from rnafate.interpret.explain.by_permutation import permutation_tables
from rnafate.interpret.explain.by_shap import shap_tables
from rnafate.interpret.explain.kmer_places import KMER
from rnafate.interpret.explain.ranking import ImportanceRules, Ranking
from rnafate.interpret.explain.subjects import IntronSubject, Subject, TranscriptSubject, chosen_labels
from rnafate.introns import model as intron_model
from rnafate.introns.evidence.gather import EvidenceFiles
from rnafate.introns.score import NO_EVIDENCE
from rnafate.learn.model_file import Model, load_model
from rnafate.localization import localizer
from rnafate.localization.inputs import TranscriptInput

log = logging.getLogger(__name__)

PAPERS = ImportanceRules()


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
        name, model = ("the model", model) if isinstance(model, Model) else (model, load_model(model))
        if model.kind not in (intron_model.KIND, localizer.KIND):
            raise InputError(f"is of kind {model.kind!r}; give a model from train or intron-train", name)
        if model.kind == localizer.KIND and (introns or _holds_introns(given.transcripts)):
            raise InputError("is a localization model, but the input or the options are for introns", name)
        introns = model.kind == intron_model.KIND
    if not introns:
        return TranscriptSubject(given, localizer.Localizer.load(model))
    if given.genome is None:
        raise UsageError("introns need --genome")
    evidence = replace(evidence, annotation=given.annotation or evidence.annotation)
    loaded = intron_model.load_intron_model(model, mode)
    return IntronSubject(given.transcripts, given.genome, evidence, loaded, given.allow_noncanonical)


@dataclass(frozen=True, eq=False)
class Settings:
    """As the arguments of `explain`."""

    method: str
    label: Sequence[str]
    records: Sequence[str]
    top: int | None
    labels: TableInput | None
    shuffles: int
    max_records: int
    thresholds: ImportanceRules
    seed: int
    threads: int | None

    def __post_init__(self) -> None:
        if self.method not in ("shap", "permutation"):
            raise UsageError(f"the method is shap or permutation, not {self.method!r}")
        if (self.method == "permutation") != (self.labels is not None):
            raise UsageError(
                "--method permutation and --labels TABLE go together; --label NAME picks a label"
            )
        if self.method == "permutation" and self.records:
            raise UsageError("--record goes with --method shap; permutation explains only a whole set")
        if self.shuffles < 2 or self.max_records < 2 or (self.top is not None and self.top < 1):
            raise UsageError("shuffles and max_records must be 2 or more, and top 1 or more")


def _summarize(features: Columns) -> None:
    if not len(features["label"]):
        return
    important = [name for name, flag in zip(features["feature"], features["important"], strict=True) if flag]
    found = f"important features: {len(important) or 'none'}"
    if any(map(KMER.fullmatch, features["feature"])):
        kmers = sum(bool(KMER.fullmatch(name)) for name in important)
        found += f", of which k-mers: {kmers or 'none'}" if important else ", so no important k-mer"
    log.info("%s: led by %s; %s", features["label"][0], features["description"][0], found)


def explanation_tables(subject: Subject, settings: Settings) -> Iterator[tuple[str, Columns]]:
    """Batches of the result tables, each with its table's name."""
    labels, ranking = (
        chosen_labels(subject, settings.label),
        Ranking(subject.descriptions, settings.thresholds),
    )
    common = settings.seed, settings.threads
    if settings.labels is None:
        tables = shap_tables(subject, labels, ranking, settings.records, settings.top, *common)
    else:
        tables = permutation_tables(
            subject, labels, ranking, settings.labels, settings.shuffles, settings.max_records, *common
        )
    for name, columns in tables:
        if name == "features":
            _summarize(columns)
        yield name, columns


def frames(batches: dict[str, list[Columns]]) -> dict[str, pd.DataFrame]:
    """Batches of no rows, which know no types, count only where there are no others."""
    return {
        name: to_frame([one for one in parts if len(one["label"])] or parts[:1])
        for name, parts in batches.items()
    }


def explain(
    source: TableInput,
    *,
    model: FilePath | Model | None = None,
    method: str = "shap",
    label: str | Sequence[str] = (),
    records: str | Sequence[str] = (),
    top: int | None = 10,
    labels: TableInput | None = None,
    shuffles: int = 15,
    max_records: int = 5000,
    thresholds: ImportanceRules = PAPERS,
    annotation: FilePath | None = None,
    genome: FilePath | None = None,
    rna_type: str = "auto",
    introns: bool = False,
    evidence: EvidenceFiles = NO_EVIDENCE,
    mode: str = "standard",
    allow_noncanonical: bool = False,
    seed: int = 0,
    threads: int | None = None,
) -> dict[str, pd.DataFrame]:
    """The tables of `rnafate explain` by name: `features`, and with SHAP `records`, `contributions` and more.

    `source` is anything that `predict` or `score_introns` takes; `introns` reads an annotation as introns.
    `label` picks among the model's labels, and `records` picks ids for `waterfalls` and `tracks`. `top` is
    how many contributions are listed for each record and label (None: all). The method "permutation" needs
    a table of true `labels`.
    """
    label, records = ([names] if isinstance(names, str) else list(names) for names in (label, records))
    settings = Settings(method, label, records, top, labels, shuffles, max_records, thresholds, seed, threads)
    given = TranscriptInput(source, annotation, genome, rna_type, allow_noncanonical)
    batches: dict[str, list[Columns]] = {}
    for name, columns in explanation_tables(subject_of(given, model, introns, evidence, mode), settings):
        batches.setdefault(name, []).append(columns)
    return frames(batches)
