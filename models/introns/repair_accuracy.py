"""Measure score, correct and filter together, and print the tables of docs/intron-model.md on them.

    RNAFATE_DATA=path/to/data python models/introns/repair_accuracy.py WORK_FOLDER [SECTION ...]

Each genome is measured with a model that never learned from it. `assemblies` needs StringTie, and
adds rows for EASTR if that is installed.
"""

import gzip
import shutil
import subprocess
import tempfile
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import mistakes
import numpy as np
from figures import run, table
from genomes import DATA, GENOMES, NEVER_LEARNED, OTHERS

from rnafate import EvidenceFiles, correct_annotation, filter_annotation, score_introns
from rnafate.formats.annotation.read import read_structures
from rnafate.formats.genome import open_genome

MEASURED = ("chr20", *OTHERS, *NEVER_LEARNED)


def cleaned(assembly, genome, model, reference=None, strict=False, **options):
    """By id, each transcript that is left, or its twin if it was merged; and the scores."""
    with tempfile.TemporaryDirectory() as folder:
        source, corrected, clean, known = (Path(folder, name) for name in "abcd")
        evidence = EvidenceFiles(annotation=reference and mistakes.write_bed12(reference, known))
        scores = score_introns(
            mistakes.write_bed12(assembly, source), genome, evidence, model=model, **options
        )
        changes = correct_annotation(source, scores, corrected).dropna(subset="merged_into")
        filter_annotation(source if strict else corrected, scores, clean, strict=strict)
        left = {one.id: one for one in read_structures(clean)}
    twins = {} if strict else dict(zip(changes.transcript_id, changes.merged_into, strict=True))
    return left | {name: left[twin] for name, twin in twins.items() if twin in left}, scores


def chain(transcript):
    return transcript and (transcript.contig, transcript.strand, *transcript.introns)


def spliced(path):
    return [one for one in read_structures(path) if one.introns]


def canonical(name, transcripts):
    with open_genome(GENOMES[name][0]) as genome:
        return [one for one in transcripts if mistakes.is_canonical(genome, one)]


def unchanged(transcripts, left):
    return f"{np.mean([chain(left.get(one.id)) == chain(one) for one in transcripts]):.1%}"


def with_moved_sites(name, true):
    """The annotation with a site moved in a fifth of its canonical transcripts, and those as they were."""
    random, wrong = np.random.default_rng(1), {}
    real = {(one.contig, span) for one in true for span in one.introns}
    with open_genome(GENOMES[name][0]) as genome:
        for one in canonical(name, true):
            other = random.random() < 0.2 and mistakes.moved_site(one, genome, random)
            if other and not real.issuperset((other.contig, span) for span in other.introns):
                wrong[one.id] = other
    return [wrong.get(one.id, one) for one in true], [one for one in true if one.id in wrong]


def annotations(model_without):
    def row(name):
        genome, model, true = GENOMES[name][0], model_without(name), spliced(GENOMES[name][1])
        left, scores = cleaned(true, genome, model)
        assembly, spoiled = with_moved_sites(name, true)
        mended = cleaned(assembly, genome, model)[0]
        errors = {one.id: chain(one) for one in assembly}
        caught = np.mean([chain(mended.get(one.id)) != errors[one.id] for one in spoiled])
        good = canonical(name, true)
        return (
            name,
            scores.model[0],
            len(good),
            unchanged(good, left),
            len(spoiled),
            f"{caught:.1%}",
            unchanged(spoiled, mended),
        )

    header = ["", "model", "transcripts", "pass unchanged", "errors", "mended or removed", "mended exactly"]
    table("Annotations with no reference, as they are and with errors", header, map(row, MEASURED))


def few_introns(model_without):
    """Each set is a stretch of the annotation with moved sites, and is all that the model is adapted to."""

    def row(name):
        assembly, spoiled = with_moved_sites(name, spliced(GENOMES[name][1]))
        count, cells = np.cumsum([len(one.introns) for one in assembly]), [name]
        for size in (150, 400):
            sets = [
                [one for one, at in zip(assembly, count // size, strict=True) if at == block]
                for block in range(2400 // size)
            ]
            held = {one.id for some in sets for one in some}
            for adapt in (False, True):
                found = [cleaned(some, GENOMES[name][0], model_without(name), adapt=adapt) for some in sets]
                left = {key: one for part, _ in found for key, one in part.items()}
                accepted = np.mean([(scores.call == "real").mean() for _, scores in found])
                cells.append(f"{accepted:.0%}; {unchanged([one for one in spoiled if one.id in held], left)}")
        return cells

    header = ["", "150 introns, human model", "adapted", "400 introns, human model", "adapted"]
    table("Introns called real; errors mended exactly", header, map(row, (*OTHERS, "Ustilago")))


def minor_sites(model_without):
    """Real introns within 20 nt of one that more transcripts use. The reference has only the latter."""
    rows = []
    for name in ("chr20", "Drosophila"):
        true, users = canonical(name, spliced(GENOMES[name][1])), defaultdict(int)
        for one in true:
            for span in one.introns:
                users[one.strand, *span] += 1
        close = (
            pair
            for pair in pairwise(sorted(users))
            if pair[0][0] == pair[1][0] and np.abs(np.subtract(pair[0][1:], pair[1][1:])).max() <= 20
        )
        minor = {min(pair, key=users.get) for pair in close}
        rare = [one for one in true if any((one.strand, *span) in minor for span in one.introns)]
        references = None, list(set(true) - set(rare))
        rows.append(
            [
                name,
                len(rare),
                *(
                    unchanged(rare, cleaned(true, GENOMES[name][0], model_without(name), one)[0])
                    for one in references
                ),
            ]
        )
    table(
        "Transcripts with a real minor site that pass unchanged",
        ["", "number", "no reference", "reference"],
        rows,
    )


def stringtie(bam):
    with tempfile.NamedTemporaryFile() as output:
        subprocess.run(["stringtie", "-L", bam, "-o", output.name], check=True)
        return spliced(output.name)


def after_eastr(assembly, name, folder):
    """The transcripts without a junction that EASTR removes, by its defaults."""
    genome, index, gtf, removed = (
        Path(folder, file) for file in (f"{name}.fa", name, "in.gtf", "removed.bed")
    )
    if not genome.exists():
        genome.write_bytes(gzip.decompress(GENOMES[name][0].read_bytes()))
        subprocess.run(["bowtie2-build", genome, index], check=True, capture_output=True)
    with gtf.open("w") as stream:
        subprocess.run(
            ["gffread", "-T", mistakes.write_bed12(assembly, Path(folder, "in.bed"))],
            stdout=stream,
            check=True,
        )
    subprocess.run(
        ["eastr", "--gtf", gtf, "-r", genome, "-i", index, "--out_removed_junctions", removed], check=True
    )
    spurious = {tuple(map(int, line.split()[1:3])) for line in removed.read_text().splitlines()}
    return [one for one in assembly if spurious.isdisjoint(one.introns)]


def assemblies(model_without):
    """As gffcompare counts them: a chain matches if its strand and all its introns are an annotated one's."""
    bams = sorted((DATA / "human/grch38_chr19/evidence").glob("*.bam"))
    cases = [(f"PacBio, replicate {at + 1}", "chr19", stringtie(bam)) for at, bam in enumerate(bams)]
    cases.append(
        (
            "Arabidopsis nanopore",
            "Arabidopsis",
            spliced(DATA / "species/arabidopsis_chr5/ont_directRNA_assembly.bed12.gz"),
        )
    )
    rows, scratch = [], tempfile.TemporaryDirectory()
    for title, name, assembly in cases:
        true = set(map(chain, spliced(GENOMES[name][1])))
        steps = {"as assembled": assembly}
        for step, strict in ("corrected and filtered", False), ("`--strict` filter alone", True):
            steps[step] = cleaned(assembly, GENOMES[name][0], model_without(name), strict=strict)[0].values()
        if shutil.which("eastr"):
            steps["EASTR"] = after_eastr(assembly, name, scratch.name)
        for step, transcripts in steps.items():
            hits = len(true & (chains := set(map(chain, transcripts))))
            rows.append(
                [title, step, len(chains), hits, f"{hits / len(chains):.1%}", f"{hits / len(true):.2%}"]
            )
    table("Intron chains", ["", "", "chains", "annotated", "precision", "sensitivity"], rows)


if __name__ == "__main__":
    run(
        __doc__,
        {
            "annotations": annotations,
            "few-introns": few_introns,
            "minor-sites": minor_sites,
            "assemblies": assemblies,
        },
    )
