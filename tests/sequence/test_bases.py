from hypothesis import given
from hypothesis import strategies as st

from rnafate.sequence.bases import (
    decode,
    encode,
    kmer_codes,
    other_strand,
    reverse_complement,
    touches_unknown,
)


@given(st.text("ACGTN", max_size=60), st.integers(1, 25))
def test_kmers_are_numbered_as_digits_are_read(text, size):
    kmers = [text[at : at + size] for at in range(len(text) - size + 1)]
    bases, digits = encode(text.encode()), str.maketrans("ACGTN", "01234")
    assert kmer_codes(bases, size, 5).tolist() == [int(kmer.translate(digits), 5) for kmer in kmers]
    unknown = touches_unknown(bases, size)
    assert unknown.tolist() == ["N" in kmer for kmer in kmers]
    assert kmer_codes(bases, size)[~unknown].tolist() == [
        int(kmer.translate(digits), 4) for kmer in kmers if "N" not in kmer
    ]


@given(st.text("ACGTNacgtRu"))
def test_letters_and_numbers_have_one_reverse_complement(text):
    assert decode(other_strand(encode(text.encode()))) == decode(encode(reverse_complement(text.encode())))
