"""Read transcript sequences from FASTA."""

import logging
import re
from array import array
from collections.abc import Iterator

import numpy as np

from rnafate.arrays import Span
from rnafate.errors import InputError
from rnafate.formats.streams import Source, as_text
from rnafate.genomics.biotypes import is_noncoding
from rnafate.genomics.transcript import Transcript
from rnafate.wording import counted

log = logging.getLogger(__name__)

MAX_TRANSCRIPT_LENGTH = 2_000_000
CHUNK_BYTES = 1 << 20
MAX_RECORD_BYTES = 3 * MAX_TRANSCRIPT_LENGTH  # holds the longest record, however it is wrapped
WHITESPACE = b" \t\r\n\v\f"

_INVALID = b"!"
_CODES = dict(zip(b"ACGTU", b"ACGTT", strict=True)) | dict.fromkeys(b"NRYSWKMBDHVX", ord("N"))
_CLEAN = bytes(_CODES.get(byte, ord(_INVALID)) for byte in bytes(range(256)).upper())
_CDS = re.compile(r"[\s|\[]CDS[=:]<?(\d{1,12})(?:-|\.\.)>?(\d{1,12})", re.IGNORECASE)
_GENCODE = re.compile(r"ENS[A-Z]*T[^|]*\|")
_GENE = re.compile(r"\sgene(?:_id)?[=:](\S+)")
_ENSEMBL_GENE = re.compile(r"\b(ENS[A-Z]*G\d+(?:\.\d+)?)\b")
# What BioMart, R and Python write where they have no sequence, and what BioMart and grep put after one.
_PLACEHOLDER = re.compile(
    rb"\s*(?:sequence\s*(?:is\s*)?(?:unavailable|not\s+available)|no\s[\w\s']+transcript|none|null|<?NA>?|nan|N/A|[-*.])\.?\s*",
    re.IGNORECASE,
)
_TRAILER = re.compile(rb"\n(?:\[success\]|--)\s*$")
REMEMBERED_IDS = 100_000
# As Ensembl and gffread write it, or as RefSeq does: "calreticulin (CALR), mRNA".
_SYMBOL = re.compile(r"\sgene_(?:name|symbol)[=:](\S+)|\s\(([\w.@-]+)\), (?:transcript variant|[\w -]*RNA)")
_BIOTYPE = re.compile(r"\stranscript_(?:bio)?type[=:](\S+)")
# With the length from which a record so named is taken for a chromosome: some RNAs are merely numbered.
_CHROMOSOMES = (
    (re.compile(r"chr[^:]+|NC_\d+\.\d+", re.IGNORECASE), 100_000),
    (re.compile(r"\d\d?[LR]?|[XYZW]|[IVX]+"), 500_000),
)
_GENOME_HINT = "this looks like a genome, so give transcript sequences, or an annotation with --genome"


def is_fasta(source: Source) -> bool:
    return source.head.lstrip().startswith(b">")


def _records(source: Source) -> Iterator[tuple[int, bytes]]:
    """Each record's line number and its text after the `>`."""
    if source.head.strip() and not is_fasta(source):
        raise InputError("is not FASTA; the first line should be a header such as >id", source.name)
    line = 1 + source.stream.read(len(source.head) - len(source.head.lstrip())).count(b"\n")
    source.stream.read(len(b">"))
    rest = b""
    while chunk := source.stream.read(CHUNK_BYTES):
        *records, rest = (rest + chunk).split(b"\n>")
        for record in records:
            yield line, record
            line += record.count(b"\n") + 1
        if len(rest) > MAX_RECORD_BYTES:
            raise _too_long(source, line)
    if source.head.strip():
        yield line, rest


def _too_long(source: Source, line: int) -> InputError:
    cause = f"a sequence is longer than the limit of {MAX_TRANSCRIPT_LENGTH:,} nt; {_GENOME_HINT}"
    return InputError(cause, source.name, line)


def _not_nucleotides(name: str, letters: bytes, source: Source, line: int) -> InputError:
    place = next(at for at, byte in enumerate(letters) if _CLEAN[byte] in _INVALID and byte not in WHITESPACE)
    letter = chr(letters[place])
    if letter in "-.":
        advice = "remove the alignment gaps"
    elif letter == ">":
        advice = "start each header on a line of its own, with nothing before the >"
    elif letter.isdecimal():
        advice = "remove the position numbers"
    elif not letter.isascii():
        letter = as_text(letters[place:], source.name, line + 1 + letters.count(b"\n", 0, place))[0]
        advice = "remove it (it may be invisible, as left by a word processor or by joining files)"
    elif letter.upper() in "EFILPQ*":
        advice = "this looks like protein, so give the RNA or cDNA sequences"
    else:
        advice = "give only A, C, G, T, U and the IUPAC codes"
    cause = f"{name} holds {letter!r}, which is not a nucleotide; {advice}"
    return InputError(cause, source.name, line + 1 + letters.count(b"\n", 0, place))


def _describe(header: str) -> tuple[str, str | None, str | None, str]:
    """The id, the gene, its symbol and the biotype."""
    name = header.split(maxsplit=1)[0]
    gene_field = _ENSEMBL_GENE.search(name) if "|" in name else None
    if _GENCODE.match(name):
        fields = [*name.split("|"), *[""] * 8]
        if fields[1].startswith("ENS") and not _ENSEMBL_GENE.match(fields[1]):  # BioMart's come in any order
            return fields[0], gene_field and gene_field[1], None, ""
        return fields[0], fields[1] or None, fields[5] or None, fields[7]
    gene, symbol, biotype = (form.search(header) for form in (_GENE, _SYMBOL, _BIOTYPE))
    gene = gene or gene_field
    return name, gene and gene[1], symbol and (symbol[1] or symbol[2]), biotype[1] if biotype else ""


class _Ids:
    """Finds repeated ids among millions, in eight bytes for each."""

    def __init__(self) -> None:
        self._hashes, self._early, self._example = array("q"), set[str](), ""

    def add(self, name: str) -> None:
        self._hashes.append(hash(name))
        if name in self._early:
            self._example = self._example or f", such as {name}"
        elif len(self._early) < REMEMBERED_IDS:
            self._early.add(name)

    def warn_of_repeats(self, source: Source) -> None:
        hashes = np.frombuffer(self._hashes, np.int64)
        hashes.sort()
        if repeats := np.count_nonzero(hashes[1:] == hashes[:-1]):
            log.warning(
                "%s: an earlier id is repeated in %s%s. The id is the header's first word, "
                "so give each record a first word of its own.",
                *(source.name, counted(repeats, "record"), self._example),
            )


def read_fasta(source: Source) -> Iterator[Transcript]:
    """The records, in order. A CDS in the header that does not fit its sequence is left out."""
    misfits, example, ids = 0, "", _Ids()
    for line, record in _records(source):
        first, _, letters = record.partition(b"\n")
        header = as_text(first, source.name, line).strip()
        if not header:
            raise InputError("a header has no id; write one after the >", source.name, line)
        if "\r" in header:
            raise InputError(
                "lines end in a bare carriage return; save the file with Unix line ends", source.name
            )
        name, gene, symbol, biotype = _describe(header)
        sequence = letters.translate(_CLEAN, WHITESPACE)
        if _INVALID in sequence or len(sequence) <= len(b"nan"):
            letters = _TRAILER.sub(b"", letters)
            sequence = b"" if _PLACEHOLDER.fullmatch(letters) else letters.translate(_CLEAN, WHITESPACE)
        if _INVALID in sequence:
            raise _not_nucleotides(name, letters, source, line)
        ids.add(name)
        if len(sequence) > MAX_TRANSCRIPT_LENGTH:
            raise _too_long(source, line)
        if any(len(sequence) >= length and form.fullmatch(name) for form, length in _CHROMOSOMES):
            raise InputError(f"{name} has {len(sequence):,} nt; {_GENOME_HINT}", source.name, line)
        cds: Span | None = None
        if stated := _CDS.search(header):
            if 1 <= int(stated[1]) < int(stated[2]) <= len(sequence):
                cds = int(stated[1]) - 1, int(stated[2])
            else:
                misfits, example = misfits + 1, example or name
        coding = True if stated or biotype == "protein_coding" else False if is_noncoding(biotype) else None
        yield Transcript(name, sequence, cds, coding, gene=gene, gene_name=symbol)
    ids.warn_of_repeats(source)
    if misfits:
        log.warning(
            "%s: the header's CDS does not fit the sequence in %s (such as %s); the longest ORF is used "
            "instead",
            *(source.name, counted(misfits, "record"), example),
        )
