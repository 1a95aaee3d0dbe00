"""Read variants from VCF, through htslib."""

import re
import shutil
import tempfile
from dataclasses import dataclass

from rnafate.errors import InputError
from rnafate.formats.genome import quiet_htslib
from rnafate.formats.streams import FilePath, open_source

_BASES = re.compile("[ACGTN]+")


@dataclass(frozen=True, slots=True)
class Variant:
    """One alternative allele. It puts `bases` in place of `start` to `end` of the plus strand, 0-based."""

    name: str
    contig: str
    start: int
    end: int
    bases: bytes | None  # None for an allele that is not spelt out, such as an inversion
    stated_start: int
    stated: bytes  # what the file says that the genome has from `stated_start`


def _allele(name: str, contig: str, start: int, stop: int, reference: str, allele: str) -> Variant:
    stated = start, reference.encode()
    if allele.startswith("<DEL") and stop > start + 1:  # its position is that of the base before it
        return Variant(name, contig, start + 1, stop, b"", *stated)
    if not _BASES.fullmatch(allele):
        return Variant(name, contig, start, stop, None, *stated)
    while reference and reference[-1:] == allele[-1:]:
        reference, allele = reference[:-1], allele[:-1]
    while reference and reference[:1] == allele[:1]:
        start, reference, allele = start + 1, reference[1:], allele[1:]
    return Variant(name, contig, start, start + len(reference), allele.encode(), *stated)


def read_variants(path: FilePath) -> list[Variant]:
    """Every alternative allele, whatever the genotypes and filters say."""
    from pysam import VariantFile

    variants: list[Variant] = []
    # htslib reads a copy, so that pipes and every compression work, and no name is taken for a URL.
    with open_source(path) as source, tempfile.NamedTemporaryFile(prefix="rnafate-") as copy, quiet_htslib():
        if not source.head.startswith((b"##fileformat=VCF", b"BCF")):
            raise InputError("is not a VCF; the first line should be like ##fileformat=VCFv4.2", source.name)
        shutil.copyfileobj(source.stream, copy)
        copy.flush()
        try:
            with VariantFile(copy.name, drop_samples=True) as records:
                if "END" not in records.header.info:  # as in a file that was typed by hand
                    records.header.info.add("END", 1, "Integer", "The last base of the variant")
                for record in records:
                    reference, alleles = (record.ref or "").upper(), record.alts or ()
                    for allele in map(str.upper, alleles):
                        name = f"{record.contig}:{record.pos}:{reference[:20]}>{allele[:20]}"
                        name = f"{record.id} {name}" if record.id else name
                        if allele not in ("*", "<*>", "<NON_REF>"):
                            variants.append(
                                _allele(name, record.contig, record.start, record.stop, reference, allele)
                            )
        except (OSError, ValueError) as error:
            place = f"after {variants[-1].name}" if variants else "in its header or first variant"
            raise InputError(
                f"is not valid VCF {place}; check that its columns are separated by tabs", source.name
            ) from error
    return variants
