"""Measure whether the explanations hold up, for the figures in docs/explanations.md.

RNAFATE_DATA=path/to/data python benchmarks/explanations.py [nulls | tracks | places]
"""

import logging
import sys
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from timing import LOCALIZATION

import rnafate
from rnafate.formats.transcripts import read_transcripts
from rnafate.interpret.explain.causes import SIGNAL_PEPTIDE
from rnafate.interpret.motifs.association import Strata
from rnafate.interpret.motifs.chance import Chance
from rnafate.interpret.motifs.word_index import WordIndex
from rnafate.localization.features.protein import SCALES, Proteins
from rnafate.localization.segments import segment_spans, with_cds
from rnafate.stats.false_discovery import false_discovery_rates

DATA, WINDOW = LOCALIZATION / "genome_wide", 100
SIRLOIN = "CGCCTCCCGGGTTCAAGCGATTCTCCTGCCTCAGCCTCCCGA"  # Lubelsky and Ulitsky 2018
EGFP = (
    "ATGGTGAGCAAGGGCGAGGAGCTGTTCACCGGGGTGGTGCCCATCCTGGTCGAGCTGGACGGCGACGTAAACGGCCACAAGTTCAGCGTGTCCGGCGAGGGC"
    "GAGGGCGATGCCACCTACGGCAAGCTGACCCTGAAGTTCATCTGCACCACCGGCAAGCTGCCCGTGCCCTGGCCCACCCTCGTGACCACCCTGACCTACGGC"
    "GTGCAGTGCTTCAGCCGCTACCCCGACCACATGAAGCAGCACGACTTCTTCAAGTCCGCCATGCCCGAAGGCTACGTCCAGGAGCGCACCATCTTCTTCAAG"
    "GACGACGGCAACTACAAGACCCGCGCCGAGGTGAAGTTCGAGGGCGACACCCTGGTGAACCGCATCGAGCTGAAGGGCATCGACTTCAAGGAGGACGGCAAC"
    "ATCCTGGGGCACAAGCTGGAGTACAACTACAACAGCCACAACGTCTATATCATGGCCGACAAGCAGAAGAACGGCATCAAGGTGAACTTCAAGATCCGCCAC"
    "AACATCGAGGACGGCAGCGTGCAGCTCGCCGACCACTACCAGCAGAACACCCCCATCGGCGACGGCCCCGTGCTGCTGCCCGACAACCACTACCTGAGCACC"
    "CAGTCCGCCCTGAGCAAAGACCCCAACGAGAAGCGCGATCACATGGTCCTGCTGGAGTTCGTGACCGCCGCCGGGATCACTCTCGGCATGGACGAGCTGTAC"
    "AAGTAA"
)
# For each place: the model's label, and the measurement whose upper and lower thirds are compared.
PLACES = {
    "nuclear": ("encode_fractions", "median"),
    "er_membrane": ("membrane_fraction", "log2_membrane_over_cytosol"),
}
rng = np.random.default_rng(0)


def table(name):
    return pd.read_csv(DATA / f"{name}.tsv.gz", sep="\t")


def genes():
    sequences = {one.id: one.sequence.decode() for one in read_transcripts(DATA / "genes.fa.gz")}
    rows = table("genes")
    return rows.assign(sequence=rows["id"].map(sequences))


def rnas(rows):
    return rows[["id", "sequence", "cds_start", "cds_end"]]


def keeping_dinucleotides(text):
    """A random Euler path through the RNA's dinucleotides, with each base's last exit left in place."""
    exits = {base: [] for base in set(text)}
    for one, other in pairwise(text):
        exits[one].append(other)
    exits = {base: iter([*rng.permutation(own[:-1]).tolist(), *own[-1:]]) for base, own in exits.items()}
    path = [text[0]]
    for _ in text[1:]:
        path.append(next(exits[path[-1]]))
    return "".join(path)


def nulls(rows):
    rows = rows.query("split == 'test'").sample(1000, random_state=0)
    shuffles = {
        "real": str,
        "bases shuffled": lambda text: "".join(rng.permutation(list(text))),
        "dinucleotides kept": keeping_dinucleotides,
    }
    for name, shuffle in shuffles.items():
        given = rows[["id"]].assign(sequence=rows["sequence"].map(shuffle))
        features = rnafate.explain(given, label="nuclear", top=1)["features"]
        labels = given[["id"]].assign(nuclear=measured(rows, "nuclear"))
        found = [len(rnafate.find_motifs(given, features, one).motifs) for one in (None, labels)]
        print(f"{name}: {found[0]} motifs without labels, {found[1]} with measured labels", flush=True)
    words = pd.DataFrame({"consensus": ["".join(rng.choice(list("ACGT"), 6)) for _ in range(40)]})
    settings = rnafate.AblationSettings(top=40, random_sets=0)
    tests = rnafate.ablate(rnas(rows[:400]), "motifs", words, settings=settings).tests
    tests = tests[~tests["change"].str.startswith("all:")]
    plain = tests.dropna(subset="p").assign(
        fdr=lambda own: false_discovery_rates(own["p"].to_numpy(), len(own))
    )
    counts = [own.query("fdr <= 0.05")["change"].nunique() for own in (tests, plain)]
    print(f"of 40 random hexamers, significant: {counts[0]}; by the paired test alone: {counts[1]}")


def signals(rna):
    """The middles of the signal peptide's core and of the first helix after it, by hydropathy, or NaN."""
    protein = Proteins([rna.sequence.encode()], [(int(rna.cds_start), int(rna.cds_end))])
    scores = protein.scored(SCALES["hydropathy"][0])[protein.starts[0] : protein.ends[0]] / 100
    cores, helices = (np.convolve(scores, np.ones(width) / width, "valid") for width in (11, 19))
    core = cores[:25].argmax() if cores[:25].max() >= SIGNAL_PEPTIDE else np.nan
    later = [at for at in np.flatnonzero(helices > 1.6) if not at < core + 11]
    return rna.cds_start + 3 * np.array([core + 5, later[0] + 9 if later else np.nan])


def track_of(rows, label, **more):
    found = rnafate.explain(rows, label=label, records=rows["id"].tolist(), top=1, **more)["tracks"]
    return {name: own.to_numpy() for name, own in found.groupby("id")["contribution"]}


def tracks(rows):
    secreted = table("er_ribosome_profiling").query("secretome == 'yes'")["gene_id"]
    chosen = rows[rows["gene_id"].isin(secreted)].query("split == 'test'").dropna(subset="cds_start")
    drawn = track_of(rnas(chosen), "er_membrane", annotation=DATA / "genes.bed12.gz")
    starts = chosen["id"].map(lambda name: np.convolve(drawn[name], np.ones(WINDOW), "valid").argmax())
    offsets = (
        pd.DataFrame(list(map(signals, chosen.itertuples()))).sub(starts.to_numpy(), axis=0).dropna(how="all")
    )
    either, first = ((offsets >= 0) & (offsets < WINDOW)).any(axis=1), offsets.min(axis=1).between(0, WINDOW)
    print(f"of {len(chosen)} secretory mRNAs, {len(offsets)} have a signal peptide or a helix")
    print(f"the strongest window holds one in {either.mean():.1%}, and the earlier in {first.mean():.1%}")

    tiles = table("reporter_tiles").dropna(subset="log2_nuc_over_total_rep12")
    hosts = []
    for source, own in tiles.groupby("source"):  # each lncRNA, put together from its tiles
        letters = np.full(own["start"].max() + 110, "N")
        for start, text in zip(own["start"], own["sequence"], strict=True):
            letters[start : start + len(text)] = list(text)
        hosts.append((source, "".join(letters)))
    drawn = track_of(pd.DataFrame(hosts, columns=["id", "sequence"]), "nuclear")
    tiles["track"] = [drawn[tile.source][tile.start :][:110].sum() for tile in tiles.itertuples()]
    tiles["C content"] = tiles["sequence"].str.count("C")
    for name in ("track", "C content"):
        rho = [
            spearmanr(own[name], own["log2_nuc_over_total_rep12"])[0]
            for _, own in [(0, tiles), *tiles.groupby("source")]
        ]
        print(f"{name} against {len(tiles)} reporter tiles: {rho[0]:.2f}; per lncRNA, {np.mean(rho[1:]):.2f}")

    inserts = [SIRLOIN * 3] + ["".join(rng.permutation(list(SIRLOIN * 3))) for _ in range(20)]
    reporters = (
        pd.DataFrame({"sequence": [EGFP + insert for insert in ("", *inserts)]})
        .rename_axis("id")
        .reset_index()
    )
    p = rnafate.predict(reporters)["p_nuclear"]
    print(f"EGFP: {p[0]:.2f}; with three SIRLOINs {p[1]:.2f}; with their bases shuffled {p[2:].mean():.2f}")


def measured(rows, label):
    name, column = PLACES[label]
    values = rows["gene_id"].map(table(name).drop_duplicates("gene_id").set_index("gene_id")[column])
    low, high = values.quantile([1 / 3, 2 / 3])
    return np.select([values <= low, values >= high], [0, 1], np.nan)


def places(rows):
    coding = rows.query("gene_type == 'protein_coding'")
    train, test = coding.query("split == 'train'"), coding.query("split == 'test'")
    features = rnafate.explain(rnas(train.sample(2000, random_state=0)), label=list(PLACES), top=1)[
        "features"
    ]
    labels = train[["id"]].assign(**{label: measured(train, label) for label in PLACES})
    motifs = rnafate.find_motifs(rnas(train), features, labels, max_mb=60).motifs
    known = {one.id: one for one in with_cds(list(read_transcripts(DATA / "genes.fa.gz")))}
    for segment, own in motifs.groupby("segment"):
        sequences = [known[name].sequence[slice(*segment_spans(known[name])[segment])] for name in test["id"]]
        index, chance, truths = (
            WordIndex(sequences),
            Chance(sequences),
            {label: measured(test, label) for label in PLACES},
        )
        for motif in own.itertuples():
            holders = np.unique(index.owners(sites := index.find(motif.consensus)))
            found = Strata(
                chance.copies_but_for_repeats(motif.consensus, index, sites), truths[motif.label]
            ).test(holders)
            motifs.loc[motif.Index, ["test_odds", "test_p"]] = found.odds_ratio, found.p
    motifs["holds"] = (false_discovery_rates(motifs["test_p"].to_numpy(), len(motifs)) <= 0.05) & (
        (motifs["test_odds"] > 1) == (motifs["odds_ratio"] > 1)
    )
    for label, own in motifs.groupby("label"):
        same = ((own["test_odds"] > 1) == (own["odds_ratio"] > 1)).sum()
        print(f"{label}: of {len(own)} motifs, {same} point the same way in test; {own['holds'].sum()} hold")
        print(
            own[["consensus", "segment", "odds_ratio", "test_odds", "holds", "proteins"]].head(12).to_string()
        )


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    every = genes()
    for part in sys.argv[1:] or ("nulls", "tracks", "places"):
        globals()[part](every)
