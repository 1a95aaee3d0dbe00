"""Feed mutated files to rnafate's readers: python tests/fuzz.py --seconds 60 --seed 0

Each input must give a result or an InputError or UsageError, with no warning, within the limits of time and
memory below. An input that does not is saved, and the exit code is 1. pytest does not collect this file.
"""

import argparse
import gzip
import io
import json
import logging
import os
import random
import re
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
import zipfile
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyBigWig
import pysam

import rnafate
from rnafate.bundled import INTRON_MODEL, LOCALIZATION_MODEL
from rnafate.formats.annotation.repeats import read_repeats
from rnafate.formats.junctions.read import open_junctions, read_introns
from rnafate.formats.motifs.databases import read_motifs
from rnafate.formats.motifs.gmt import read_gene_sets
from rnafate.formats.tables.labels import read_labels
from rnafate.formats.tracks import open_track
from rnafate.formats.transcripts import read_transcripts
from rnafate.formats.variants import read_variants
from rnafate.interpret.motifs.important_kmers import read_kmer_sets
from rnafate.learn.model_file import DESCRIPTION, load_model, model_bytes

DATA, STORED = Path(__file__).parent.parent / "test-data", Path(__file__).parent / "stored" / "format1"
CASES = Path(__file__).parent / "cases"
MAX_CPU_SECONDS = 10
MAX_MEMORY = 4 << 30  # of address space, of which the libraries alone reserve over 1 GB
TOKENS = [
    *b"NA nan inf -1 0 1 0.5 1e+05 1e999 . + - # > ; , = | % \" ' ```".split(),
    *(b"", b" ", b"\t", b"\n", b"\r", b"\0", b"\xff", b"9" * 12, b"9" * 20, b"9" * 5000, b"A" * 300),
    *map(str.encode, "\ufeff\u0663\u00b2"),
]
VALUES = [None, True, -1, 0, 2, 1e308, 10**400, float("nan"), "", "a/b", "\ud800", "<f2", [], [[]], {}]


def read_junctions(path):
    with open_junctions(path) as (_, batches):
        yield from batches


def mutate(data, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        how = rng.randrange(7)
        parts = re.split(rb'([\t\n ,;="])' if how < 3 else rb"(\n)", data)
        at = rng.randrange(min(len(parts), rng.choice([40, len(parts)])))
        if how < 2:
            parts[at] = rng.choice(TOKENS)
        elif how < 4:
            parts[at] = rng.choice(parts)
        elif how == 4:
            del parts[at : at + rng.choice([1, 2, 20, len(parts)])]
        else:
            at = rng.randrange(len(data) + 1)
            parts = [data[:at], rng.choice([*TOKENS, rng.randbytes(1)]), data[at + 1 :] if how == 5 else b""]
        data = b"".join(parts)
    return data


def overwrite(data, rng):
    """Keeps the length, so that a binary file gets past its first checks."""
    at = rng.randrange(max(len(data) - 3, 1)) // 4 * 4
    word = rng.choice([b"\0\0\0\0", b"\xff\xff\xff\xff", b"\xff\xff\x7f\x7f", b"\1\0\0\0", rng.randbytes(4)])
    return data[:at] + word + data[at + 4 :]


def mutate_bam(data, rng):
    """Packed again, so that the damage gets past the checksums."""
    with tempfile.NamedTemporaryFile() as file:
        with pysam.BGZFile(file.name, "wb") as packed:
            packed.write(overwrite(gzip.decompress(data), rng))
        return file.read()


def mutate_workbook(data, rng):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = rng.choice([*members, *["xl/worksheets/sheet1.xml"] * 9])
    members[name] = mutate(members[name], rng)
    return zipped(members)


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def mutate_json(node, rng):
    if not isinstance(node, dict | list) or not node or rng.random() < 0.08:
        return rng.choice(VALUES)
    key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
    key = "parts" if "parts" in node and rng.random() < 0.5 else key
    if rng.random() < 0.08:
        del node[key]
    else:
        node[key] = mutate_json(node[key], rng)
    return node


def mutate_model(data, rng):
    if rng.random() < 0.1:
        return overwrite(data, rng)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    if rng.random() < 0.6:
        members[DESCRIPTION] = json.dumps(mutate_json(json.loads(members[DESCRIPTION]), rng)).encode()
    else:
        name = rng.choice(list(members))
        members[name] = overwrite(members[name], rng)
    return zipped(members)


def targets(folder):
    """By name: a sound file, what reads it, and how to damage it."""

    def top(path, lines):
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as stream:
            return b"".join(stream.readlines()[:lines])

    def saved(name, content):
        (folder / name).write_bytes(content)
        return folder / name

    def text(table, separator="\t"):
        return table.to_csv(sep=separator, index=separator == ",").encode()

    genome = saved("genome", gzip.decompress((DATA / "genome.fa.gz").read_bytes()))
    gtf = saved("gtf", top(DATA / "assembly.gtf", 25))
    fasta = saved(
        "fasta", b">a CDS=3-38 gene=g\nGGATG" + b"GCA" * 10 + b"TAGCC\n>ENST1|G|\n" + b"ACGU\n" * 20
    )
    model, intron_model = load_model(STORED / "default.model"), load_model(INTRON_MODEL)
    scores = rnafate.score_introns(gtf, genome, model=intron_model)
    features = rnafate.featurize(fasta)
    labels = b"id\tgene\trich\na\tg\t1\nb\tg\t0\nc\th\tNA\nd\ti\t1\ne\tj\t0\n"
    labels_file = saved("labels", labels)
    bed12 = b"chr19_slice\t950\t2030\t%b\t9\t-\t960\t2020\t0\t2\t50,30\t0,1050\n"

    def annotation(path):
        list(read_transcripts(path, genome=genome))
        rnafate.filter_annotation(
            path, rnafate.extract_introns(path).assign(call="artifact", known=0), os.devnull
        )

    def junctions(path):
        rnafate.extract_introns(path)
        list(read_junctions(path))

    def repeats(path):
        list(read_repeats(path))

    def track(path):
        with open_track(path) as opened:
            opened.values("c", np.arange(0, 9000, 7))

    def aligned(mode):
        with (
            pysam.AlignmentFile(saved("sam", sam)) as reads,
            pysam.AlignmentFile(folder / mode, mode, template=reads, format_options=[b"no_ref=1"]) as copy,
        ):
            for read in reads:
                copy.write(read)
        return (folder / mode).read_bytes()

    def counts(path):
        rnafate.make_labels(path, rule="counts")

    bigwig = pyBigWig.open(str(folder / "bigwig"), "w")
    bigwig.addHeader([("c", 9000)], maxZooms=0)
    bigwig.addEntries("c", 10, values=[0.5] * 99, span=1, step=1)
    bigwig.close()
    pd.read_table(labels_file).to_excel(workbook := io.BytesIO(), index=False)
    matrix = pd.DataFrame(np.random.default_rng(0).poisson(90, (60, 2)), columns=["nucleus", "cytosol"])
    predict = partial(rnafate.predict, model=model, threads=1)
    score = partial(rnafate.score_introns, genome=genome, model=intron_model)
    sam = b"@SQ\tSN:c\tLN:9000\n" + b"r\t0\tc\t991\t60\t4M99N9M\t*\t0\t0\t*\t*\tXS:A:-\n" * 2
    contigs = b">c x\n" + b"ACGTAGGTAC\n" * 30 + b">b\nAC\n"
    deseq2 = b",baseMean,log2FoldChange,padj\nENSG1,9,2.5,1e-9\nENSG2,8,-1,0.01\nENSG3,0,NA,NA\n"
    predictions = b"id,length,p_rich,call_rich\na,9,.9,1\nb,9,.2,0\nd,9,.4,0\ne,9,NA,NA\n"
    meme = b"MEME version 4\nMOTIF a P\nletter-probability matrix: w= 2 nsites= 9\n1 0 0 0\n.5 .5 0 0\n"
    texts = {
        "fasta": (fasta.read_bytes(), predict),
        "gtf": (gtf.read_bytes(), annotation),
        "gff3": (top(DATA / "annotation.gff3.gz", 30), annotation),
        "bed12": (bed12 % b"a" + bed12 % b"b", annotation),
        "regtools": (bed12 % b"JUNC1" + bed12 % b"JUNC2", junctions),
        "star": (top(DATA / "junctions.SJ.out.tab", 5), junctions),
        "snaptron": (b"7\tc\t101\t200\t100\t-\t1\tGT\tAG\t0\t0\t,1:4\t2\t9\t4\t4\t0\n" * 2, junctions),
        "sam": (sam, junctions),
        "bed": (text(scores.iloc[:3, :6]), score),
        "introns.csv": (text(scores[:3], ","), rnafate.extract_introns),
        "scores": (text(scores), lambda path: rnafate.filter_annotation(gtf, path, os.devnull)),
        "genome": (contigs, lambda path: score("c:21-200:+", genome=path)),
        "labels": (labels, read_labels),
        "compartments": (b'"","id","location"\n"1","a","lamina;nucleolus"\n"2","b","cytosol"\n', read_labels),
        "deseq2": (deseq2, rnafate.make_labels),
        "predictions": (predictions, lambda path: rnafate.evaluate(path, labels_file, bootstrap=5)),
        "importance": (b"label\tfeature\timportance\tdirection\nx\trna:ACG\t1\ttoward\n", read_kmer_sets),
        "features": (text(features), predict),
        "features.csv": (text(features, ","), predict),
        "repeats": (b" SW perc\n\n" + b" 463 1.3 0.6 1.7 c 101 468 (9) + A B 1 463 (0) 1\n" * 2, repeats),
        "rmsk": (b"585\t463\t13\t6\t17\tc\t100\t468\t-9\t+\tA\tB\tC\t1\t471\t0\t1\n" * 2, repeats),
        "meme": (meme, read_motifs),
        "cisbp": (b"RBP Name\tP\nMotif\tm\nPos\tA\tC\tG\tU\n1\t1\t0\t0\t0\n2\t.5\t.5\t0\t0\n", read_motifs),
        "attract": (b">m\t2\n1\t0\t0\t0\n.5\t.5\t0\t0\n", read_motifs),
        "words": (b"motif\tconsensus\tprotein\nm\tACGU\tP\nn\tYGCY\tQ,R\n", read_motifs),
        "jaspar": (b">M1.1 P\nA [ 9 0 0 1 ]\nC [ 0 9 0 1 ]\nG [ 0 0 9 1 ]\nT [ 0 0 0 6 ]\n", read_motifs),
        "transfac": (b"AC m\nXX\nP0 A C G T\n01 9 0 0 0\n02 0 9 0 0\nXX\n//\n", read_motifs),
        "homer": (b">AC\tP(x)/y\t5\n1\t0\t0\t0\n0\t1\t0\t0\n", read_motifs),
        "vcf": ((DATA / "variants.vcf").read_bytes(), read_variants),
        "counts": (text(matrix.rename(index="g{}".format), ","), counts),
        "annotated": ((CASES / "regtools_annotate.tsv").read_bytes(), junctions),
        "hints": ((CASES / "intron_rows.gff3").read_bytes(), junctions),
        "sites": ((CASES / "hisat2_splice_sites.txt").read_bytes(), score),
        "clusters": (b"a b\nc:10:99:clu_1_+ 5 7\nc:10:199:clu_1_+ 5 7\n", junctions),
        "paf": (b"r\t9\t0\t9\t+\tc\t999\t5\t113\t9\t9\t60\tts:A:+\tcg:Z:4M99N5M\n", junctions),
        "headerless": ((CASES / "headerless.sam").read_bytes(), junctions),
        "tair": ((CASES / "tair_protein_parent.gff3").read_bytes(), annotation),
        "braker": ((CASES / "braker_bare_ids.gtf").read_bytes(), annotation),
        "gmt": (b"set\tabout\tA\tB,1.0\n", read_gene_sets),
    }
    models = {
        "model": (model_bytes(model), lambda path: predict(fasta, model=path)),
        "model2": (
            model_bytes(load_model(STORED / "../format2/default.model")),
            lambda path: predict(fasta, model=path),
        ),
        "bundled": (LOCALIZATION_MODEL.read_bytes(), lambda path: predict(fasta, model=path)),
        "intron-model": (model_bytes(intron_model), lambda path: score(gtf, model=path)),
    }
    return {
        **{name: (*target, mutate) for name, target in texts.items()},
        **{name: (*target, mutate_model) for name, target in models.items()},
        "gzip": (gzip.compress(gtf.read_bytes(), mtime=0), read_introns, mutate),
        "bam": (aligned("wb"), junctions, mutate_bam),
        "cram": (aligned("wc"), junctions, overwrite),
        "bigwig": ((folder / "bigwig").read_bytes(), track, overwrite),
        "workbook": (workbook.getvalue(), read_labels, mutate_workbook),
        "parquet": (features.iloc[:, :12].to_parquet(), rnafate.featurize, overwrite),
    }


class TooSlowError(BaseException):
    """Not an Exception, which a reader might catch."""


def too_slow(*_):
    raise TooSlowError


def fault_of(read, path):
    signal.setitimer(signal.ITIMER_PROF, MAX_CPU_SECONDS)
    try:
        read(path)
    except (rnafate.InputError, rnafate.UsageError):
        return "refused"
    except (Exception, TooSlowError) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "rnafate" in frame.filename]
        return f"{type(error).__name__} at {Path(frames[-1].filename).name}:{frames[-1].lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "read"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time, shared evenly by the readers")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="a pattern for the names of the targets")
    options = parser.parse_args()
    logging.disable()
    signal.signal(signal.SIGPROF, too_slow)
    outcomes, faults = Counter(), set()
    with tempfile.TemporaryDirectory() as folder:
        chosen = {name: one for name, one in targets(Path(folder)).items() if re.search(options.only, name)}
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
        path = Path(folder, "input")
        for name, (sound, read, damage) in chosen.items():
            path.write_bytes(sound)
            read(path)  # if the sound file were refused, its mutants would test nothing
            rng, end = (
                random.Random(f"{options.seed} {name}"),
                time.process_time() + options.seconds / len(chosen),
            )
            while time.process_time() < end:
                path.write_bytes(content := damage(sound, rng))
                with warnings.catch_warnings(action="error"):
                    warnings.filterwarnings("ignore", category=DeprecationWarning, module="pandas")
                    outcome = fault_of(read, path)
                outcomes[outcome] += 1
                if outcome not in ("read", "refused") and outcome not in faults:
                    faults.add(outcome)
                    with tempfile.NamedTemporaryFile(prefix=f"fuzz-{name}-", delete=False) as kept:
                        kept.write(content)
                    print(f"{name}: {outcome}; saved as {kept.name}", flush=True)
    print(f"{outcomes.total()} inputs: {dict(outcomes)}")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
