import tracemalloc
from hashlib import blake2b

import numpy as np

from rnafate.formats.tables.labels import Labels
from rnafate.genomics.transcript import Transcript
from rnafate.interpret.motifs.cohort import gather

IDS = [f"t{number}" for number in range(2000)]


def transcripts():
    return (Transcript(name, name.encode().ljust(10_000, b"A")) for name in IDS)


def test_the_sample_is_of_the_labelled_ids_with_the_least_hashes():
    labelled = IDS[::5]
    labels = Labels(labelled, ["nuclear"], np.arange(len(labelled))[:, None] % 2.0)
    cohort = gather(transcripts(), labels, 205_000)
    expected = sorted(labelled, key=lambda name: blake2b(name.encode()).digest())[:20]
    assert [one.id for one in cohort.transcripts] == expected
    assert cohort.truth["nuclear"].tolist() == [labelled.index(name) % 2 for name in expected]


def test_sequences_outside_the_sample_are_not_held():
    tracemalloc.start()
    gather(transcripts(), None, 200_000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(IDS) * 10_000 / 10
