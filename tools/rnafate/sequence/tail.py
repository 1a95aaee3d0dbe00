"""Find the poly(A) tail."""

TAIL = b"A" * 10  # so many closing As are taken for a poly(A) tail

STRAY_BASES = 3  # that may follow it or break it: sequencing errors, or the start of an adapter


def tail_start(sequence: bytes) -> int:
    """Where the poly(A) tail begins, or else the length. Reads and RefSeq have one; a genome does not."""
    end = len(sequence)
    while (run := sequence.rfind(TAIL, max(end - len(TAIL) - STRAY_BASES, 0), end)) >= 0:
        end = len(sequence[:run].rstrip(b"A"))
    return end
