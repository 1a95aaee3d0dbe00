"""From the bundled model's separate outputs to one row that tells one story."""

from dataclasses import dataclass, field

import numpy as np

from rnafate.arrays import Floats, Texts
from rnafate.learn.predictor import Predictor
from rnafate.localization.localizer import NUCLEAR

NUCLEAR_PLACES = ("nucleoplasm", "nucleolus", "lamina", "nuclear_pore")
COMPARTMENTS = ("cytosol", "er_membrane", "mito_matrix", "outer_mito_membrane", *NUCLEAR_PLACES)
CELL_LINES = ("hepg2", "mcf7", "gm12878", "helas3", "sknsh", "imr90", "k562", "h1", "a549")
CALLED = (NUCLEAR, *COMPARTMENTS)
MEMBRANE = "membrane_bound"
RATIOS = ("nuclear_ratio", "membrane_ratio")
ASSAYS = (
    *(f"apex_{place}" for place in COMPARTMENTS),
    *(f"encode_{line}" for line in CELL_LINES),
    *("granule_p_body", "granule_stress", "granule_tis"),
)
OUTPUTS = (*CALLED, MEMBRANE, *RATIOS, *ASSAYS)
AT = {name: at for at, name in enumerate(OUTPUTS)}
# An RNA of a nuclear gene is not known to enter the mitochondrial matrix, so that is never its top one.
CYTOPLASMIC_PLACES = ("cytosol", "er_membrane", "outer_mito_membrane")
TOP_OF_LOCATION = {"cytosol": "cytosol", "er": "er_membrane", "mitochondrion": "outer_mito_membrane"}

# Chosen by cross-validation; see docs/localization-models.md.
# The ER is continuous with the nuclear envelope, and fractionation takes it along. So as an RNA gets likelier
# to be membrane-bound, its p_nuclear loses a growing share of what it has above ER_CEILING.
ER_DISCOUNT, ER_CEILING = ((0.3, 0.6), (0, 0.9)), 0.44
SURE = 0.55  # the least probability of its side at which an RNA is placed in the nucleus or the cytosol
CLEAR_RATIO = 0.4  # and how far from the median gene its nuclear_ratio must be


@dataclass(frozen=True, eq=False)
class Reconciled(Predictor):
    """A predictor of OUTPUTS whose probabilities do not contradict each other."""

    membrane_curve: Floats = field(
        default_factory=lambda: np.zeros((2, 1))
    )  # from its output to the log ratio

    def calibrated(self, raw: Floats) -> Floats:
        values = super().calibrated(raw)
        membrane, nuclear, er = (values[..., AT[name]] for name in (MEMBRANE, NUCLEAR, "er_membrane"))
        nuclear -= np.interp(membrane, *ER_DISCOUNT) * np.maximum(nuclear - ER_CEILING, 0)
        np.maximum(er, membrane, out=er)  # APEX-seq misses the mRNAs of some secreted proteins
        for place in COMPARTMENTS:  # none is likelier than the side that it is on
            side = nuclear if place in NUCLEAR_PLACES else 1 - nuclear
            values[..., AT[place]] = np.minimum(values[..., AT[place]], side)
        values[..., AT["membrane_ratio"]] = np.interp(values[..., AT["membrane_ratio"]], *self.membrane_curve)
        return values


def locations(values: Floats) -> Texts:
    """From records x OUTPUTS. The first that applies."""
    nuclear, ratio, er, outer = (
        values[:, AT[name]] for name in (NUCLEAR, "nuclear_ratio", "er_membrane", "outer_mito_membrane")
    )
    rules = {
        "nucleus": (nuclear >= SURE) & (ratio >= CLEAR_RATIO),
        "er": er > 0.5,
        "mitochondrion": outer > 0.5,
        "cytosol": (nuclear <= 1 - SURE) & (ratio <= -CLEAR_RATIO),
    }
    return np.select(list(rules.values()), list(rules), "mixed").astype(object)


def top_compartments(values: Floats, location: Texts) -> Texts:
    """That of a cytoplasmic `location`, and else one on the side that is called.

    In the cytoplasm that is the cytosol, unless a membrane holds over half of that side's probability.
    """
    inside, outside = (
        values[:, [AT[place] for place in places]] for places in (NUCLEAR_PLACES, CYTOPLASMIC_PLACES)
    )
    nuclear = values[:, AT[NUCLEAR]]
    outside[:, CYTOPLASMIC_PLACES.index("cytosol")] = (1 - nuclear) / 2
    top: Texts = np.where(
        nuclear >= 0.5,
        np.array(NUCLEAR_PLACES, object)[inside.argmax(axis=1)],
        np.array(CYTOPLASMIC_PLACES, object)[outside.argmax(axis=1)],
    )
    for place, compartment in TOP_OF_LOCATION.items():
        top[location == place] = compartment
    return top
