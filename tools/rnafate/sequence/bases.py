"""Bases as letters and as small numbers, and k-mers as numbers."""

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Mask

Bases = NDArray[np.uint8]
Codes = NDArray[np.unsignedinteger]

BASES = "ACGT"
LETTERS = BASES + "N"
A, C, G, T, N = range(len(LETTERS))

_ENCODE = bytes(BASES.find(chr(byte).upper().replace("U", "T")[0]) % len(LETTERS) for byte in range(256))
_DECODE = LETTERS.encode().ljust(256, b"N")
_CLEAN = _ENCODE.translate(_DECODE)
_COMPLEMENT = bytes([T, G, C, A]).ljust(256, bytes([N]))
_COMPLEMENT_LETTER = bytes.maketrans(b"ACGTURYKMBDHVacgturykmbdhv", b"TGCAAYRMKVHDBtgcaayrmkvhdb")


def encode(sequence: bytes) -> Bases:
    """Case is ignored, U is T, and every other letter is N."""
    return np.frombuffer(sequence.translate(_ENCODE), np.uint8)


def decode(bases: Bases) -> bytes:
    return bases.tobytes().translate(_DECODE)


def clean_sequence(letters: bytes) -> bytes:
    """Upper case, T for U, and N for all else."""
    return letters.translate(_CLEAN)


def reverse_complement(sequence: bytes) -> bytes:
    """Case is kept."""
    return sequence.translate(_COMPLEMENT_LETTER)[::-1]


def other_strand(bases: Bases) -> Bases:
    """The reverse complement along the last axis."""
    return np.frombuffer(bases.tobytes().translate(_COMPLEMENT), np.uint8).reshape(bases.shape)[..., ::-1]


def kmer_codes(bases: Bases, size: int, letters: int = len(BASES)) -> Codes:
    """The alphabetical number of each k-mer along the last axis, in the smallest type that holds them all.

    With four `letters`, a k-mer that touches an N gets a meaningless number; with five, N is a letter.
    """
    if size == 1:
        return bases
    last = 1 if size % 2 else size // 2  # halving needs far fewer passes than adding a base at a time
    front = kmer_codes(bases, size - last, letters)
    back = bases if last == 1 else front
    codes: Codes = front[..., :-last].astype(np.min_scalar_type(letters**size - 1))
    codes *= letters**last
    codes += back[..., size - last :]
    return codes


def touches_unknown(bases: Bases, size: int) -> Mask:
    """For each k-mer along the last axis, whether it holds an N."""
    touched, covered = bases == N, 1
    while step := min(covered, size - covered):
        touched, covered = touched[..., :-step] | touched[..., step:], covered + step
    return np.asarray(touched)
