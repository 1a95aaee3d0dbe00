"""Which introns are real, where each RNA goes in the cell, and why.

Each command is a function here. A function's module is imported when the function is first used, so
that a command loads only the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rnafate.errors import InputError as InputError
from rnafate.errors import UsageError as UsageError

if TYPE_CHECKING:
    from rnafate.evaluation.tables import colocalization as colocalization
    from rnafate.evaluation.tables import evaluate as evaluate
    from rnafate.interpret.ablate.run import ablate as ablate
    from rnafate.interpret.ablate.settings import AblationSettings as AblationSettings
    from rnafate.interpret.explain.run import explain as explain
    from rnafate.interpret.explain.settings import ImportanceRules as ImportanceRules
    from rnafate.interpret.motifs.assembly import MotifRules as MotifRules
    from rnafate.interpret.motifs.run import find_motifs as find_motifs
    from rnafate.introns.evidence.gather import EvidenceFiles as EvidenceFiles
    from rnafate.introns.extract import extract_introns as extract_introns
    from rnafate.introns.repair.correct import correct_annotation as correct_annotation
    from rnafate.introns.repair.filter import filter_annotation as filter_annotation
    from rnafate.introns.score import score_introns as score_introns
    from rnafate.introns.training.simulate import simulate_introns as simulate_introns
    from rnafate.introns.training.train import train_intron_model as train_intron_model
    from rnafate.learn.model_file import load_model as load_model
    from rnafate.learn.model_file import save_model as save_model
    from rnafate.localization.featurize import featurize as featurize
    from rnafate.localization.labelling.tables import make_labels as make_labels
    from rnafate.localization.predict import predict as predict
    from rnafate.localization.train import train as train
    from rnafate.report.page import write_report as write_report

__version__ = "0.1.0"

_MODULES = {
    "AblationSettings": "interpret.ablate.settings",
    "EvidenceFiles": "introns.evidence.gather",
    "ImportanceRules": "interpret.explain.ranking",
    "MotifRules": "interpret.motifs.assembly",
    "ablate": "interpret.ablate.run",
    "colocalization": "evaluation.tables",
    "correct_annotation": "introns.repair.correct",
    "evaluate": "evaluation.tables",
    "explain": "interpret.explain.run",
    "extract_introns": "introns.extract",
    "featurize": "localization.featurize",
    "filter_annotation": "introns.repair.filter",
    "find_motifs": "interpret.motifs.run",
    "load_model": "learn.model_file",
    "make_labels": "localization.labelling.tables",
    "predict": "localization.predict",
    "save_model": "learn.model_file",
    "score_introns": "introns.score",
    "simulate_introns": "introns.training.simulate",
    "train": "localization.train",
    "train_intron_model": "introns.training.train",
    "write_report": "report.page",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'rnafate' has no attribute {name!r}")
    return getattr(import_module(f"rnafate.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted([*_MODULES, "InputError", "UsageError", "__version__"])
