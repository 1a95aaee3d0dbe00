"""Compartments and fractions as tables and file names spell them, and their side of the nuclear envelope."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

from rnafate.errors import UsageError

# NLS, NES, KDEL, ERM and OMM are APEX-seq's names for its constructs.
_NUCLEAR = re.compile(r"nuc|nucl|nuclear|nucle[iu]s?|nucleoplasm(ic)?|nucleol(us|i|ar)|chromatin|lamina|nls")
_CYTOPLASMIC = re.compile(r"cyto?|cyto(sol|plasm)(ic)?|erm?|endoplasmic|omm|mito(chondri\w+)?|nes|kdel")
_CYTOPLASMIC_UNLESS_NUCLEAR = re.compile(r"insol(ubles?)?|mem|membr?|membranes?|(ribo|poly)som(es?|al)")
_PARTS = re.compile(r"outer|inner|matrix|lumen|pores?|envelope|reticulum|speckles?|soluble|fraction")


def words(text: object) -> list[str]:
    """In lower case. A slash is `vs`, and the subscript of log₂ is a 2."""
    plain = unicodedata.normalize("NFKC", str(text)).lower().replace("/", " vs ")
    return re.findall(r"[^\W_]+", plain)


def compartment_name(text: object) -> str:
    """Of a contrast such as `Nucleus vs total`, the side that a positive change favours."""
    return re.sub(r"_(vs|versus|over)(_.*)?$", "", "_".join(words(text)))


def is_place_word(word: str) -> bool:
    return any(form.fullmatch(word) for form in (_NUCLEAR, _CYTOPLASMIC, _CYTOPLASMIC_UNLESS_NUCLEAR, _PARTS))


@dataclass(frozen=True)
class Sides:
    """Which compartments are nuclear. What the user states wins over what a name suggests."""

    stated: dict[str, bool] = field(default_factory=dict)

    @classmethod
    def of(cls, nuclear: Iterable[str], cytoplasmic: Iterable[str]) -> "Sides":
        inside, outside = set(map(compartment_name, nuclear)), set(map(compartment_name, cytoplasmic))
        if both := inside & outside:
            raise UsageError(f"{both.pop()} is given as both --nuclear and --cytoplasmic; choose one")
        return cls(dict.fromkeys(inside, True) | dict.fromkeys(outside, False))

    def is_nuclear(self, name: str) -> bool | None:
        """None if the name says neither, or both."""
        if name in self.stated:
            return self.stated[name]
        parts = name.split("_")
        nuclear, cytoplasmic, either = (
            any(map(form.fullmatch, parts)) for form in (_NUCLEAR, _CYTOPLASMIC, _CYTOPLASMIC_UNLESS_NUCLEAR)
        )
        if (nuclear and cytoplasmic) or {"non", "not", "peri"} & set(parts):
            return None
        return True if nuclear else False if cytoplasmic or either else None

    def is_compartment(self, name: str) -> bool:
        """Whether the name is a compartment and no more, unlike `nucleus_pvalue`."""
        plain = all(map(is_place_word, name.split("_")))
        return name in self.stated or (plain and self.is_nuclear(name) is not None)
