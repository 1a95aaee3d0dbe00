"""Train the papers' neural comparators at small sizes, and print their rows for docs/comparisons.md.

    RNAFATE_DATA=path/to/data python benchmarks/neural_comparators.py [rnagps | rnalight_mrna | ...]

Needs PyTorch. Each network learns from four fifths of a paper's training set, and the epoch with the best
AUROC on the other fifth is scored on the test set. A gene and its near-copies stay on one side.
"""

import copy
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch import nn

from rnafate.batches import granted_cpus
from rnafate.formats.transcripts import read_transcripts
from rnafate.localization.segments import SEGMENTS, segment_spans, with_cds
from rnafate.sequence.bases import N, encode
from rnafate.stats.clustering import cluster, robinson_foulds

sys.path.append(str(Path(__file__).parents[1] / "models"))
from localization_data import DATA, table
from paper_tables import Benchmark, gene_groups, metrics

BATCH, RATE = 32, 2e-3
LETTERS = torch.cat([torch.eye(4), torch.zeros(1, 4)])


def last(bases, size):
    return np.pad(bases[-size:], (max(size - len(bases), 0), 0), constant_values=N)


def three_prime(size):
    return lambda rna: last(encode(rna.sequence), size)


def segment_ends(rna):
    return np.concatenate(
        [last(encode(rna.sequence[slice(*segment_spans(rna)[one])]), 250) for one in SEGMENTS]
    )


def convolution(inputs, units, width, pool):
    return (
        nn.Conv1d(inputs, units, width, padding="same"),
        nn.MaxPool1d(pool),
        nn.BatchNorm1d(units),
        nn.ReLU(),
    )


def dense(labels):
    return nn.Flatten(), nn.Dropout(0.3), nn.LazyLinear(64), nn.ReLU(), nn.Dropout(0.3), nn.Linear(64, labels)


class Recurrent(nn.Module):
    """Reads channels x positions, and gives its last states or, with `attention`, a weighted mean of all."""

    def __init__(self, layer, attention=False):
        super().__init__()
        self.layer, self.attention = layer, nn.Linear(2 * layer.hidden_size, 1) if attention else None

    def forward(self, inputs):
        states, units = self.layer(inputs.permute(2, 0, 1))[0], self.layer.hidden_size
        if self.attention:
            return (states * self.attention(states).softmax(0)).sum(0)
        return torch.cat([states[-1, :, :units], states[0, :, units:]], 1)


def basset(labels, pooled=False):
    layers = (
        *convolution(4, 32, 19, 3),
        *convolution(32, 24, 11, 4),
        *convolution(24, 64 if pooled else 24, 7, 4),
    )
    return nn.Sequential(*layers, *[nn.AdaptiveAvgPool1d(1)] * pooled, *dense(labels))


def gru(labels):
    return nn.Sequential(nn.Conv1d(4, 32, 1), Recurrent(nn.GRU(32, 32, 2)), nn.Linear(32, labels))


def hybrid(labels, attention=False):
    recurrent = Recurrent(nn.LSTM(32, 32, bidirectional=True), attention)
    return nn.Sequential(*convolution(4, 32, 9, 4), *convolution(32, 32, 9, 4), recurrent, *dense(labels))


def cnn(labels):
    return nn.Sequential(*convolution(4, 32, 9, 8), *convolution(32, 16, 9, 8), *dense(labels))


def rnn(labels):
    return nn.Sequential(Recurrent(nn.LSTM(4, 16, bidirectional=True)), *dense(labels))


# Each with its input, its layers and its epochs.
RNAGPS = {
    "Basset": (three_prime(1000), basset, 15),
    "Basset-3": (segment_ends, basset, 15),
    "Basset-pool": (three_prime(4000), lambda labels: basset(labels, pooled=True), 10),
    "GRU": (three_prime(300), gru, 10),
    "RNATracker": (three_prime(4000), lambda labels: hybrid(labels, attention=True), 10),
}
RNALIGHT = {
    "CNN": (three_prime(4000), cnn, 6),
    "RNN": (three_prime(1000), rnn, 6),
    "CNN + RNN": (three_prime(4000), hybrid, 6),
}
NETWORKS = {"rnagps": RNAGPS, "rnalight_lncrna": RNALIGHT, "rnalight_mrna": RNALIGHT}


def inputs_of(data, split, read):
    rnas = {
        one.id: one for one in with_cds(list(read_transcripts(DATA / data.name / f"{split}.fa.gz")), "auto")
    }
    return torch.from_numpy(np.array([read(rnas[name]) for name in getattr(data, split)["id"]]))


def trained_scores(data, read, layers, epochs):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    random, model, groups = np.random.default_rng(0), layers(len(data.labels)), gene_groups(data.train)
    train, truth = inputs_of(data, "train", read), torch.tensor(data.train[data.labels].to_numpy(np.float32))
    held = random.permutation(groups.max() + 1)[groups] % 5 == 0

    def log_odds(bases):
        return model(LETTERS[bases.long()].transpose(1, 2))

    @torch.no_grad()
    def scores(bases):
        model.eval()
        return torch.cat([log_odds(some) for some in bases.split(BATCH)]).sigmoid().numpy()

    scores(train[:2])  # gives the lazy layers their sizes
    optimizer, states = torch.optim.Adam(model.parameters(), RATE), []
    for _ in range(epochs):
        model.train()
        for rows in np.array_split(random.permutation(np.flatnonzero(~held)), (~held).sum() // BATCH):
            optimizer.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(log_odds(train[rows]), truth[rows]).backward()
            optimizer.step()
        states.append((roc_auc_score(truth[held], scores(train[held])), copy.deepcopy(model.state_dict())))
    model.load_state_dict(max(states, key=lambda state: state[0])[1])
    return scores(inputs_of(data, "test", read))


def row(job):
    (name, network), began = job, time.process_time()
    data = Benchmark(name, None)
    predictions = data.predictions(scores := trained_scores(data, *NETWORKS[name][network]))
    if name == "rnagps":
        shown = unrelated = ("auroc", "auprc")
        labels = np.vstack([data.test[data.labels], table("rnagps/train")[data.labels]]).astype(float)
        more = [robinson_foulds(cluster(labels), cluster(scores.astype(float)))]
    else:
        shown, unrelated, more = (
            ("accuracy", "sensitivity", "specificity", "mcc", "f1", "auroc"),
            ["auroc"],
            [],
        )
    cells = (
        *metrics(predictions, data.truth, shown),
        *metrics(predictions, data.truth[data.novel], unrelated, None),
    )
    return (
        f"{name}, {time.process_time() - began:.0f} s: | {' | '.join(map(str, [network, *cells, *more]))} |"
    )


if __name__ == "__main__":
    jobs = [(name, network) for name in sys.argv[1:] or NETWORKS for network in NETWORKS[name]]
    with ProcessPoolExecutor(granted_cpus()) as pool:
        for line in pool.map(row, jobs):
            print(line, flush=True)
