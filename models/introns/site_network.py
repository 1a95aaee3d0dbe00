"""Train the splice-site network with PyTorch, and turn it into the arrays that rnafate runs."""

import numpy as np
import torch
from genomes import GENOMES, HUMAN, OTHERS
from torch import nn
from torch.nn import functional

from rnafate.formats.genome import open_genome
from rnafate.formats.junctions.read import read_introns
from rnafate.introns.features.network import (
    BIN,
    BINS,
    CORE_SPANS,
    DENSE_INPUTS,
    DILATIONS,
    FIRST,
    HIDDEN,
    ONE_HOT,
    REGION,
    UNITS,
    WIDE,
    WORD,
    SiteNetwork,
)
from rnafate.introns.features.windows import DINUCLEOTIDE_OFFSETS, DINUCLEOTIDES, FLANK
from rnafate.introns.training.training_set import novelty_weights
from rnafate.learn.network import grids
from rnafate.sequence.bases import N, encode, other_strand

# Chosen on chrX, by networks that learned from chr19 and the other species.
STEPS, BATCH, RATE, DECAY, DROPOUT = 5000, 256, 6e-3, 0.1, 0.15
HUMAN_SHARE = 0.35  # of each batch
MUTATED = 40  # of 1,000 bases, outside SPARED
SPARED = ((-4, 7), (-24, 3))
CHANCE_PER_REAL, POOL_PER_REAL, REACH, ANTISENSE = 2, 60, 20_000, 0.15
SPECIES = ("human", *OTHERS)


class Sites:
    """One kind of site in one genome: the real ones, and a pool of the GT or AG that chance put near them."""

    def __init__(self, bases, real, weights, site, random):
        self.bases, self.site = bases, site
        self.real, first = np.unique(real, return_index=True)
        self.weights = weights[first]
        at, (one, two) = DINUCLEOTIDE_OFFSETS[site], DINUCLEOTIDES[site]
        places = np.flatnonzero((bases[:-1] == one) & (bases[1:] == two)) - at
        size = POOL_PER_REAL * len(self.real)
        near = random.choice(self.real, size, p=self.weights / self.weights.sum())
        near = np.where(random.random(size) < ANTISENSE, len(bases) - near, near)
        near += np.exp(random.uniform(np.log(3), np.log(REACH), size)).astype(int) * random.choice(
            [-1, 1], size
        )
        pool = places[np.searchsorted(places, near - 8).clip(0, len(places) - 1)]
        self.chance = np.setdiff1d(pool, real)
        # Most of these are easy, so good-looking ones are drawn more often, and `offset` makes up for that.
        span = np.arange(-3, 6) if site == 0 else np.arange(-18, 1)
        counts = [
            np.array([np.bincount(bases[some + step], minlength=5) + 5 for step in span]) / len(some)
            for some in (self.real, self.chance)
        ]
        self.span, self.matrix = span, np.log(counts[0] / counts[1]) * (np.arange(5) != N)
        appeal = self._appeal(self.chance)
        self.mean_appeal = appeal.mean()
        self.cumulative = np.cumsum(self.weights / self.weights.sum()), np.cumsum(appeal / appeal.sum())

    def _appeal(self, positions):
        score = sum(
            row[self.bases[positions + step]] for step, row in zip(self.span, self.matrix, strict=True)
        )
        return np.exp(0.6 * np.minimum(score - 1, 0)) + 0.02

    def windows(self, positions):
        return np.lib.stride_tricks.sliding_window_view(self.bases, 2 * FLANK)[positions - FLANK]

    def draw(self, count, random):
        """Windows, whether each is real, and what the drawing adds to its log-odds."""
        real = random.random(count) < 1 / (1 + CHANCE_PER_REAL)
        picks = [np.searchsorted(shares[:-1], random.random(count)) for shares in self.cumulative]
        positions = np.where(real, self.real[picks[0]], self.chance[picks[1]])
        return self.windows(positions), real, -np.log(self._appeal(positions) / self.mean_appeal)


def sites_of(name, random):
    """The donors and the acceptors of a genome whose two strands are laid end to end."""
    introns, pad = read_introns(GENOMES[name][1]), np.full(FLANK + 1, N, np.uint8)
    pieces, shift = [pad], np.zeros(len(introns), int)
    with open_genome(GENOMES[name][0]) as genome:
        for contig, rows in introns.by_contig():
            shift[rows] = sum(map(len, pieces))
            pieces += [encode(genome.fetch(contig, 0, genome.lengths[genome.resolve(contig)])), pad]
    plus = np.concatenate(pieces)
    bases, start, end = np.append(plus, other_strand(plus)), introns.start + shift, introns.end + shift
    ends = np.where(introns.strand == "-", [len(bases) - end, len(bases) - start], [start, end])
    usual = (DINUCLEOTIDES[0] == bases[ends[0] + [[0], [1]]].T).all(1)
    usual &= (DINUCLEOTIDES[1] == bases[ends[1] + [[-2], [-1]]].T).all(1) & (end - start >= 30)
    weights = np.sqrt(novelty_weights(introns))[usual]
    return [Sites(bases, ends[site][usual], weights, site, random) for site in (0, 1)]


def _with_neighbours(bins, step):
    padded = functional.pad(bins, (0, 0, step, step))
    return torch.cat([padded[:, : -2 * step], bins, padded[:, 2 * step :]], 2)


class Network(nn.Module):
    """As `rnafate.introns.features.network.SiteNetwork` runs it."""

    def __init__(self):
        super().__init__()
        self.letters = torch.from_numpy(ONE_HOT).bfloat16()
        self.motifs = nn.Linear(2 * WORD * 4, UNITS)
        self.convolutions = nn.ModuleList(nn.Linear(3 * UNITS, UNITS) for _ in DILATIONS)
        self.wide = nn.ModuleList(nn.Linear(DENSE_INPUTS, WIDE) for _ in CORE_SPANS)
        self.hidden = nn.ModuleList(nn.Linear(WIDE, HIDDEN) for _ in CORE_SPANS)
        self.head = nn.ModuleList(nn.Linear(HIDDEN, 1) for _ in CORE_SPANS)
        self.own_heads = nn.Parameter(torch.zeros(len(CORE_SPANS), len(SPECIES), HIDDEN))

    def forward(self, windows, site, species):
        letters = functional.embedding(windows, self.letters)
        words = letters.flatten(1)[:, 4 * FIRST :].unfold(1, 8 * WORD, 4)[:, : BINS * BIN]
        with torch.autocast("cpu", torch.bfloat16):
            found = functional.relu(self.motifs(words.contiguous())).view(len(windows), BINS, BIN, UNITS)
            bins = found.sum(2)
            for step, convolution in zip(DILATIONS, self.convolutions, strict=True):
                bins = bins + functional.relu(convolution(_with_neighbours(bins, step)))
            regions = bins.view(len(bins), -1, REGION, UNITS).mean(2).flatten(1) - 1
            core = letters[:, FLANK + CORE_SPANS[site][0] : FLANK + CORE_SPANS[site][1]].flatten(1)
            inputs = torch.cat([functional.dropout(regions, DROPOUT, self.training), 2 * core], 1)
            wide = functional.dropout(functional.relu(self.wide[site](inputs)), DROPOUT, self.training)
            hidden = functional.relu(self.hidden[site](wide)).float()
        return self.head[site](hidden)[:, 0] + (hidden * self.own_heads[site, species]).sum(1)

    def exported(self):
        """With the human head."""

        def layers(some, bits):
            stacked = torch.stack([torch.cat([one.weight.T, one.bias[None]]) for one in some])
            return grids.on_grid(stacked.detach().numpy(), bits)

        head = layers(self.head, 20)[..., 0]
        head[:, :-1] += self.own_heads[:, 0].detach().numpy()
        return SiteNetwork(
            layers([self.motifs], grids.DENSE_BITS)[0],
            layers(self.convolutions, grids.CONVOLUTION_BITS),
            layers(self.wide, grids.DENSE_BITS),
            layers(self.hidden, grids.DENSE_BITS),
            head,
        )


def _degraded(windows, site):
    """With some bases changed and the far flanks often hidden, so that no window is learned by heart."""
    noise, at = torch.randint(1000, windows.shape, dtype=torch.int16), torch.arange(-FLANK, FLANK)
    spared = (at >= SPARED[site][0]) & (at < SPARED[site][1])
    windows = torch.where((noise < MUTATED) & ~spared, (noise % 4).byte(), windows)
    kept = torch.randint(20, 2 * FLANK, (len(windows), 2))
    return windows.masked_fill((at > kept[:, :1]) | (at < -kept[:, 1:] - 20), N)


def fit_network(names, seed=0):
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    random, model = np.random.default_rng(seed), Network()
    genomes = {name: sites_of(name, random) for name in names}
    human = np.array([name in HUMAN for name in names])
    sizes = np.array([len(sites[0].real) for sites in genomes.values()], float)
    sizes = np.where(
        human,
        HUMAN_SHARE * sizes / sizes[human].sum(),
        (1 - HUMAN_SHARE) * sizes / sizes[~human].sum(),
    )
    counts = np.round(BATCH * sizes / sizes.sum()).astype(int)
    species = torch.from_numpy(
        np.repeat([0 if name in HUMAN else SPECIES.index(name) for name in names], counts)
    )
    optimizer = torch.optim.AdamW(model.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, total_steps=STEPS, pct_start=0.1)
    for _ in range(STEPS):
        optimizer.zero_grad()
        for site in (0, 1):
            drawn = (
                sites[site].draw(count, random) for sites, count in zip(genomes.values(), counts, strict=True)
            )
            windows, real, offset = (
                torch.from_numpy(np.concatenate(part)) for part in zip(*drawn, strict=True)
            )
            log_odds = model(_degraded(windows, site).int(), site, species) + offset.float()
            functional.binary_cross_entropy_with_logits(log_odds, real.float()).backward()
        optimizer.step()
        schedule.step()
    return model.exported()
