"""What `explain` is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rnafate.arrays import as_list
from rnafate.errors import UsageError
from rnafate.formats.tables.read import TableInput


@dataclass(frozen=True)
class ImportanceRules:
    """The papers' rules for which features matter.

    min_pcc: the correlation of a feature with its contribution above which it has a direction (RNAlight).
    min_z: the Z-score of its mean absolute contribution above which it is important (RNAlight).
    max_permutation_z: the mean change in AUROC, over its standard deviation, up to which it is (RNA-GPS).
    """

    min_pcc: float = 0.5
    min_z: float = 1.96
    max_permutation_z: float = -2


@dataclass(frozen=True, eq=False)
class ExplainSettings:
    """As `explain` documents them."""

    method: str = "shap"
    label: str | Sequence[str] = ()
    records: str | Sequence[str] = ()
    top: int | None = 10
    labels: TableInput | None = None
    shuffles: int = 15
    max_records: int = 5000
    thresholds: ImportanceRules = field(default_factory=ImportanceRules)
    seed: int = 0
    threads: int | None = None

    def __post_init__(self) -> None:
        for name in ("label", "records"):
            object.__setattr__(self, name, as_list(getattr(self, name)))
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
