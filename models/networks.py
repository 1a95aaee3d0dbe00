"""Train the networks with PyTorch, and turn them into the arrays that rnafate runs."""

import numpy as np
import torch
import variants
from examples import BLOCK_SIZES, OF_EXONS, WIDE, features
from targets import importance
from torch import nn
from torch.nn import functional

from rnafate.learn.network import grids
from rnafate.learn.network.inputs import BLOCK_BINS
from rnafate.learn.network.perceptron import Perceptron
from rnafate.localization.bundled.tokens import CHANNELS, REGIONS, network_input
from rnafate.sequence.orfs import GENETIC_CODE

UNITS, HIDDEN = 32, 128
EPOCHS, BATCH = 16, 64
DROPOUT, BLOCK_DROPOUT = 0.25, 0.2
FRAGMENTS, BARE = 0.1, 0.2  # the share of a batch that is fragments, and that has no exons known
AGREEMENT = 10  # the weight on an isoform getting one result with its stated CDS and without
PERCEPTRON_UNITS, PERCEPTRON_EPOCHS = 128, 16


def _numbers(tensor):
    return tensor.detach().float().numpy()


def _tensors(rnas):
    given = network_input(rnas)
    arrays = given.tokens.astype(np.int64), given.channels, given.region, given.filled, given.scalars
    return [torch.from_numpy(np.ascontiguousarray(array)) for array in arrays]


def _around(rows):
    return torch.cat([rows.roll(1, 0), rows, rows.roll(-1, 0)], 1)


class Network(nn.Module):
    """As `rnafate.learn.network.convolution.Networks` runs it."""

    def __init__(self, scalars, outputs):
        super().__init__()
        self.center, self.scale = np.nanmean(scalars, axis=0), 1 / (np.nanstd(scalars, axis=0) + 0.2)
        words = torch.arange(4**5)
        self.letters = torch.cat([functional.one_hot(words >> 2 * at & 3, 4) for at in range(5)], 1) - 0.25
        self.residue = torch.tensor(np.unique(list(GENETIC_CODE), return_inverse=True)[1])
        self.motif, self.side = nn.Linear(20, UNITS), nn.Linear(len(CHANNELS), UNITS, bias=False)
        self.residues, self.synonyms = (
            nn.Parameter(0.3 * torch.randn(21, UNITS)),
            nn.Parameter(torch.zeros(64, UNITS)),
        )
        self.first, self.second = nn.Linear(3 * UNITS, UNITS), nn.Linear(6 * UNITS, UNITS)
        self.norm = nn.BatchNorm1d(2 * REGIONS * UNITS, affine=False, eps=1e-3)
        self.dense, self.scalars = nn.Linear(2 * REGIONS * UNITS, HIDDEN), nn.Linear(scalars.shape[1], HIDDEN)
        self.residual, self.output = nn.Linear(HIDDEN, HIDDEN), nn.Linear(HIDDEN, outputs)

    def _factors(self):
        motifs = functional.relu(3 * self.motif(self.letters))
        return (motifs - motifs.mean(0)) / 6, (self.residues[self.residue] + self.synonyms) / 2

    def _embedding(self):
        motifs, codons = self._factors()
        plain = sum(
            motifs.view(1, -1, 1, UNITS).expand(at, -1, 16 // at, -1).reshape(-1, UNITS) for at in (1, 4, 16)
        )
        in_orf = plain.view(16, 64, 16, UNITS) + codons.view(1, 64, 1, UNITS)
        return torch.cat([plain, in_orf.view(-1, UNITS), torch.zeros(1, UNITS)])

    def forward(self, tokens, channels, region, filled, scalars):
        bins = functional.embedding_bag(tokens, self._embedding(), mode="sum") + self.side(channels)
        with torch.autocast("cpu", torch.bfloat16):
            found = functional.relu(self.first(_around(bins.bfloat16()))).view(-1, BLOCK_BINS, UNITS)
            pooled = torch.cat([found.mean(1), found.max(1)[0]], 1) * filled[:, None]
            blocks = torch.cat([pooled[:, :UNITS], functional.relu(self.second(_around(pooled)))], 1).float()
        dropped = BLOCK_DROPOUT * self.training
        kept = (filled & (torch.rand(len(filled)) >= dropped)).float()
        blocks, empty = blocks * kept[:, None], torch.zeros(len(scalars) * REGIONS, 2 * UNITS)
        sizes = torch.bincount(region, kept, len(empty)).float()[:, None] + 1 - dropped
        regions = (empty.index_add(0, region, blocks) / sizes).view(len(scalars), -1)
        regions = functional.dropout(
            self.norm(regions).clamp(-grids.SPREADS, grids.SPREADS), DROPOUT, self.training
        )
        scalars = torch.from_numpy(grids.scaled(scalars.numpy(), self.center, self.scale))
        hidden = functional.relu(self.dense(regions) + self.scalars(scalars))
        return self.output(
            hidden + functional.relu(self.residual(functional.dropout(hidden, DROPOUT, self.training)))
        )

    def arrays(self):
        """`output` is left off its grid, since it is still to be mixed into the model's labels."""

        def layer(weights, bias):
            return _numbers(torch.cat([weights.T, bias[None]]))

        dense = layer(
            torch.cat([self.dense.weight, self.scalars.weight], 1), self.dense.bias + self.scalars.bias
        )
        second = self.second.weight.view(UNITS, 3, -1).transpose(0, 1).reshape(3 * UNITS, -1)
        motifs, codons = (grids.on_grid(_numbers(table), grids.EMBEDDING_BITS) for table in self._factors())
        return {
            "motifs": motifs,
            "codons": codons,
            "channels": grids.on_grid(
                _numbers(self.side.weight.T), grids.EMBEDDING_BITS - grids.CHANNEL_BITS
            ),
            "first": grids.on_grid(_numbers(self.first.weight), grids.CONVOLUTION_BITS),
            "first_bias": grids.on_grid(_numbers(self.first.bias), grids.CONVOLUTION_BITS),
            "second": grids.on_grid(_numbers(second), grids.CONVOLUTION_BITS),
            "second_bias": _numbers(self.second.bias),
            "center": np.append(_numbers(self.norm.running_mean), self.center),
            "scale": np.append(_numbers((self.norm.running_var + self.norm.eps) ** -0.5), self.scale),
            "dense": grids.on_grid(dense, grids.DENSE_BITS),
            "residual": grids.on_grid(layer(self.residual.weight, self.residual.bias), grids.DENSE_BITS),
            "output": layer(self.output.weight, self.output.bias),
        }


def _descend(model, losses, steps, rate, decay):
    """`losses` yields the loss of each step."""
    groups = [
        {
            "params": [one for one in model.parameters() if (one.ndim > 1) == decays],
            "weight_decay": decay * decays,
        }
        for decays in (True, False)
    ]
    optimizer = torch.optim.AdamW(groups, rate, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, total_steps=steps, pct_start=0.15)
    for loss in losses:
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()


def _batches(rows, epochs, size, random):
    return [
        batch for _ in range(epochs) for batch in np.array_split(random.permutation(rows), len(rows) // size)
    ]


def _misfit(predicted, targets, weights):
    errors = functional.smooth_l1_loss(predicted, torch.from_numpy(targets), reduction="none", beta=1.5)
    return (errors * torch.from_numpy(weights)).sum()


def _disagreement(examples, stated, unstated):
    """Of the estimates that `p_nuclear` rests on."""
    columns = examples.table.columns.get_indexer(["nuclear", "rnalight", "rnalight_mrna", "membrane_bound"])
    return AGREEMENT * (stated - unstated)[:, columns].square().mean(1).sum()


def _seeded(seed):
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    return np.random.default_rng(seed)


def fit_network(examples, rows, seed):
    random, counts = _seeded(seed), importance(examples.table).to_numpy(np.float32)
    model = Network(network_input([examples.rnas[row] for row in rows[::10]]).scalars, len(counts))
    spliced = rows[examples.spliced[rows]]

    def loss(batch):
        rnas = [examples.rnas[row] for row in batch]
        rnas = [variants.fragment(rna, random) if random.random() < FRAGMENTS else rna for rna in rnas]
        rnas = [variants.without_exons(rna) if random.random() < BARE else rna for rna in rnas]
        rnas = [variants.without_cds(rna) if random.random() < BARE else rna for rna in rnas]
        targets, weights = (
            examples.targets[batch],
            examples.weights[batch] * counts * examples.emphasis[batch, None],
        )
        changes = variants.fragment, variants.with_skipped_exon
        pairs = [
            change(examples.rnas[row], random) for change in changes for row in random.choice(spliced, 2)
        ]
        pairs = [variants.fragment(rna, random) for rna in pairs]
        predicted = model(*_tensors([*rnas, *pairs, *map(variants.without_cds, pairs)]))
        paired = predicted[len(rnas) :].chunk(2)
        return (
            _misfit(predicted[: len(rnas)], targets, weights) + _disagreement(examples, *paired) / 4
        ) / BATCH

    batches = _batches(rows, EPOCHS, BATCH, random)
    _descend(model, map(loss, batches), len(batches), 4e-3, 0.15)
    return model.arrays()


class _Layers(nn.Module):
    """A perceptron in training. A feature of a large group counts for less."""

    def __init__(self, matrix, columns, outputs, dropout):
        super().__init__()
        self.columns, self.center = (
            np.flatnonzero(columns).astype(np.int32),
            np.nanmean(matrix[:, columns], axis=0),
        )
        self.scale = 1 / (np.nanstd(matrix[:, columns], axis=0) + np.float32(1e-9))
        self.damping = torch.from_numpy(np.sqrt(np.minimum(20 / BLOCK_SIZES[columns], 1))).float()
        self.hidden, self.output = (
            nn.Linear(len(self.columns), PERCEPTRON_UNITS),
            nn.Linear(PERCEPTRON_UNITS, outputs),
        )
        self.dropout = dropout

    def scaled(self, matrix):
        return torch.from_numpy(grids.scaled(matrix[:, self.columns], self.center, self.scale)) * self.damping

    def forward(self, inputs, noisy=True):
        units = functional.relu(self.hidden(functional.dropout(inputs, self.dropout / 2, noisy)))
        return self.output(functional.dropout(units, self.dropout, noisy))

    def part(self):
        """The part of a predictor, and its intercept."""
        hidden = grids.on_grid(_numbers((self.hidden.weight * self.damping).T), grids.DENSE_BITS)
        arrays = self.center, self.scale, hidden, _numbers(self.hidden.bias), _numbers(self.output.weight)
        return Perceptron(self.columns, *arrays), _numbers(self.output.bias)


def fit_perceptron(examples, rows, seed):
    random, counts = _seeded(seed), importance(examples.table).to_numpy(np.float32)
    model = _Layers(examples.whole.stated[rows], ~WIDE, len(counts), 0.3)
    forms = examples.whole, examples.fragments, examples.skipping
    inputs = [(model.scaled(form.stated), model.scaled(form.unstated)) for form in forms]
    usable = [np.flatnonzero(np.isin(form.gene, rows)) for form in forms]
    of_exons = torch.from_numpy(OF_EXONS[model.columns])

    def loss(batch):
        total = 0
        picks = (
            batch,
            *(random.choice(some, size) for some, size in zip(usable[1:], (20, 16), strict=True)),
        )
        for form, (stated, unstated), picked in zip(forms, inputs, picks, strict=True):
            stated, unstated, genes = stated[picked], unstated[picked], form.gene[picked]
            if form is not examples.whole:
                total += _disagreement(examples, model(stated, noisy=False), model(unstated, noisy=False))
            if form is not examples.skipping:
                given = torch.where(torch.rand(len(picked), 1) < BARE, unstated, stated)
                given = given * ~(of_exons & (torch.rand(len(picked), 1) < BARE))
                targets, weights = examples.targets[genes], examples.weights[genes]
                total += _misfit(model(given), targets, weights * counts * examples.emphasis[genes, None])
        return total / len(batch)

    batches = _batches(rows, PERCEPTRON_EPOCHS, 2 * BATCH, random)
    _descend(model, map(loss, batches), len(batches), 2e-3, 0.2)
    return model.part()


def check_examples(examples, mitochondrial):
    """Features, which of CHECKS each row is (-1 for a real RNA), and its gene (-1 if mitochondrial)."""
    random, every = np.random.default_rng(1), np.arange(len(examples.rnas))
    pieces = [variants.fragment(rna, random) if random.random() < 0.4 else rna for rna in examples.rnas * 2]
    copies = [variants.mutated(variants.fragment(rna, random), random, 0.15) for rna in mitochondrial * 200]
    real = examples.whole, examples.fragments, examples.retained
    parts = [(form.stated if form is examples.whole else form.unstated, -1, form.gene) for form in real]
    parts += [
        (features(map(variants.antisense, pieces)), 0, np.tile(every, 2)),
        (features(variants.unreal(rna, random) for rna in pieces[: len(every)]), 1, every),
        (features(copies), 2, np.full(len(copies), -1)),
    ]
    kinds = np.concatenate([np.full(len(genes), kind) for _, kind, genes in parts])
    return np.vstack([part[0] for part in parts]), kinds, np.concatenate([part[2] for part in parts])


def fit_checks(matrix, kinds, seed):
    random = _seeded(seed)
    model = _Layers(matrix[kinds < 0][::4], ~OF_EXONS, 3, 0.2)
    inputs, truth = model.scaled(matrix), torch.from_numpy(kinds[:, None] == np.arange(3)).float()
    batches = _batches(np.arange(len(kinds)), 5, 256, random)
    losses = (
        functional.binary_cross_entropy_with_logits(model(inputs[batch]), truth[batch]) for batch in batches
    )
    _descend(model, losses, len(batches), 2e-3, 0.2)
    return model.part()
