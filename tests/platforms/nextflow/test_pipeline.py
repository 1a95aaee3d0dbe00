"""main.nf on the real engines, against the plain commands."""

import json
import os
import re
import subprocess
from collections import Counter
from importlib.metadata import version
from pathlib import Path

import pysam
import pytest

from rnafate.cli.dispatch import NAMES

OLDEST, MIDDLE, NEWEST = "23.10.1", "24.10.5", "25.04.4"
GROUPS = json.loads((Path(__file__).parents[3] / "nextflow_schema.json").read_text())["$defs"].values()
SWITCHES = [
    name for group in GROUPS for name, rule in group["properties"].items() if rule["type"] == "boolean"
]
CHANGED = "STRG.9"
ONLY_PREDICT = "--skip_explain", "--skip_report"


@pytest.fixture(scope="module")
def cohort(nextflow, inputs, assembly_tables):
    """A run on a sample of each kind and two empty ones, in a sheet from Excel. One task is killed."""
    rows = [
        "\ufeffSample,annotation,bam,fasta,junctions",
        "assembly,\"it's assembly.gtf\",,,it's junctions.SJ.out.tab",
        f'007,,"{inputs}/reads.bam",,',
        "sequences,,,RNAs.fa.gz,",
        "no-exons,empty,,,",
        "no-bases,,,empty,",
        ",,,,",
    ]
    (inputs / "samples.csv").write_text("\r\n".join(rows))
    run = nextflow(MIDDLE)
    run.intercept(f'[ "$1" = intron-filter ] && mkdir "{run.folder}/killed" 2>/dev/null && kill -KILL $$')
    run.arguments = [
        *("-profile", "test", "--input", inputs / "samples.csv", "--explain_labels", "nuclear"),
        *("--outdir", "results", "--max_memory", "8.GB", "--save_features", "--save_details"),
    ]
    run.run(*run.arguments)
    run.first_tasks = run.tasks()
    return run


@pytest.fixture(scope="module")
def as_text(nextflow, inputs):
    """A run with no reference, in which every parameter stays text, as it does from Nextflow 26.04 on."""
    (inputs / "two.csv").write_text("sample,annotation,bam\nassembly,it's assembly.gtf,\nreads,,reads.cram\n")
    run = nextflow(NEWEST)
    run.environment["NXF_DISABLE_PARAMS_TYPE_DETECTION"] = "true"
    switches = dict.fromkeys(SWITCHES, "false") | {"assays": "true", "by_gene": "true"}
    run.arguments = [
        *(
            "--input",
            inputs / "two.csv",
            "--genome",
            inputs / "it's genome.fa.gz",
            "--explain_labels",
            "nuclear",
        ),
        *("--max_cpus", 1, "--max_memory", "2.GB", "--transcripts_per_task", 100, "--introns_per_task", 200),
        *("--ablate", "variants", "--variants", inputs / "it's variants.vcf"),
        *(word for name, value in switches.items() for word in (f"--{name}", value)),
    ]
    run.first_output = run.run(*run.arguments)
    run.first_tasks, run.first_published = run.tasks(), run.published("assembly")
    return run


@pytest.fixture(scope="module")
def trained(nextflow, inputs, assembly_options):
    """A run that trains both kinds of model first."""
    run = nextflow(OLDEST)
    run.run(
        *("-profile", "test", *assembly_options, "--train_introns", "--simulated_reads", 300),
        *("--fractions", inputs / "fractions.csv", "--label_columns", "nuclear,nuclear_ratio"),
        *("--experiments", inputs / "counts.csv", "--test_labels", inputs / "test labels.tsv"),
        *("--train_transcripts", inputs / "RNAs.fa.gz", "--ablate", "segments", "--mode", "high-recall"),
        *("--plot_format", "svg", "--plain_annotation", "--ablate_ids", CHANGED),
        *("--false_introns", inputs / "false.bed", "--abundances", inputs / "quant.sf"),
        "--skip_correct",
        "--strict_filter",
        "--compendium",
        inputs / "reads.bam",
    )
    return run


def test_an_annotation_in_parts_gives_the_tables_of_the_plain_commands(cohort, assembly_tables):
    cohort.assert_tables_equal(assembly_tables, "assembly")
    ran = Counter(task["module"] for task in cohort.first_tasks if task["name"].endswith("(assembly)"))
    assert (ran["intron_score"], ran["predict"]) == (1, 2)
    assert len((assembly_tables / "changes.tsv").read_text().splitlines()) > 1


def test_a_fasta_row_starts_at_featurize(cohort, plain, inputs):
    commands = [
        [command, inputs / "RNAs.fa.gz", "-o", f"{table}.tsv"]
        for command, table in (("featurize", "features"), ("predict", "predictions"))
    ]
    cohort.assert_tables_equal(plain(*commands), "sequences")


def alignments(path, genome=None):
    with pysam.AlignmentFile(path, reference_filename=genome) as reads:
        return reads.format, [read.to_string() for read in reads]


def test_a_bam_row_ends_with_a_cleaned_bam_and_a_report(cohort, plain, inputs):
    reads = inputs / "reads.bam"
    options = "--genome", inputs / "it's genome.fa.gz", "--annotation", inputs / "it's annotation.gff3.gz"
    beds = "--track", "intron_track.bed", "--junc-bed", "accepted_junctions.bed"
    expected = plain(
        ["intron-score", reads, *options, *beds, "-o", "intron_scores.tsv"],
        ["intron-filter", reads, "--scores", "intron_scores.tsv", "-o", "clean", "--removed", "removed.tsv"],
    )
    cohort.assert_tables_equal(expected, "007")
    cleaned = alignments(cohort.results / "samples/007/007.clean.bam")
    assert cleaned == alignments(expected / "clean")
    assert 0 < len(cleaned[1]) < len(alignments(reads)[1])
    assert "predictions.tsv" not in cohort.published("007")


def test_a_cram_row_ends_with_a_cleaned_cram_though_there_is_no_reference(as_text, plain, inputs):
    reads, genome = inputs / "reads.cram", inputs / "it's genome.fa.gz"
    model = as_text.results / "models/introns.model"
    expected = plain(
        ["index", genome, "-o", "genome.fa"],
        ["intron-score", reads, "--genome", genome, "--model", model, "-o", "intron_scores.tsv"],
        ["intron-filter", reads, "--genome", genome, "--scores", "intron_scores.tsv", "-o", "clean"],
    )
    as_text.assert_tables_equal(expected, "reads")
    indexed = str(expected / "genome.fa")
    cleaned = alignments(as_text.results / "samples/reads/reads.clean.cram", indexed)
    assert cleaned == alignments(expected / "clean", indexed)
    assert cleaned[0] == "CRAM"
    assert 0 < len(cleaned[1]) < len(alignments(reads, indexed)[1])


def test_false_and_numbers_keep_their_meaning_when_they_stay_text(as_text):
    recorded = json.loads((as_text.results / "pipeline_info/params.json").read_text())
    assert {name for name in SWITCHES if recorded[name]} == {"assays", "by_gene"}
    commands = "".join(path.read_text() for path in as_text.folder.glob("work/*/*/.command.sh"))
    assert not re.search("--soft-masked|--strict|--allow-noncanonical", commands)
    assert len(list(as_text.folder.glob("work/*/*/*.features.parquet"))) == 2
    assert {task["cpus"] for task in as_text.first_tasks} == {"1"}


def test_an_old_command_line_is_told_that_introns_per_task_does_nothing(as_text):
    assert "--introns_per_task has no effect" in as_text.first_output


def test_assays_genes_and_variants_are_those_of_the_plain_commands(as_text, plain, inputs):
    sample = (
        as_text.results / "samples/assembly/assembly.clean.gtf.gz",
        "--genome",
        inputs / "it's genome.fa.gz",
    )
    expected = plain(
        ["predict", *sample, "--assays", "-o", "predictions.tsv"],
        ["predict", *sample, "--assays", "--by", "gene", "-o", "genes.tsv"],
        ["ablate", *sample, "--variants", inputs / "it's variants.vcf", "-o", "ablate"],
    )
    as_text.assert_tables_equal(expected, "assembly")


def test_by_default_only_the_report_and_the_main_tables_are_published(as_text):
    assert {name for name in as_text.first_published if not name.startswith("ablate/")} == {
        *("report.html", "findings.txt", "rnafate_mqc.tsv", "predictions.tsv", "genes.tsv"),
        *("intron_scores.tsv", "changes.tsv", "removed.tsv", "clean.gtf.gz"),
        *("motifs/motifs.tsv", "motifs/motifs.meme", "motifs/matches.tsv"),
    }


def test_the_details_can_be_had_afterwards_without_repeating_a_task(as_text):
    as_text.run(*as_text.arguments, "--save_details", "true", "-resume")
    assert {task["status"] for task in as_text.tasks()} == {"CACHED"}
    added = as_text.published("assembly") - as_text.first_published
    assert {"introns.bed", "intron_track.bed", "explain/causes.tsv", "explain/contributions.tsv"} <= added
    assert any(name.startswith("plots/") for name in added)


def test_another_plot_format_is_published_by_every_stage_that_draws(trained):
    drawn = {name.partition("/")[0] for name in trained.published("it_s_assembly") if name.endswith(".svg")}
    assert {"explain", "ablate", "plots"} <= drawn
    assert "clean.gtf" in trained.published("it_s_assembly")


def test_every_sample_gets_a_report_even_if_it_is_empty(cohort):
    for sample in ("assembly", "007", "sequences", "no-exons", "no-bases"):
        assert sample in (cohort.results / "samples" / sample / f"{sample}.report.html").read_text()
    for sample in ("no-exons", "no-bases"):
        assert (cohort.results / "samples" / sample / f"{sample}.predictions.tsv").read_text().count(
            "\n"
        ) == 1


def test_one_report_compares_the_samples(cohort):
    page = (cohort.results / "all_samples.report.html").read_text()
    assert all(f">{sample}</td>" in page for sample in ("assembly", "007", "sequences", "no-exons"))


def test_the_genome_is_indexed_and_the_intron_model_is_fitted_once(cohort):
    ran = Counter(task["module"] for task in cohort.first_tasks)
    assert ran["index"] == ran["intron_adapt"] == 1
    assert (cohort.results / "models" / "introns.model").exists()


def test_a_killed_task_is_tried_again_with_more(cohort):
    [killed] = [task for task in cohort.first_tasks if task["status"] == "FAILED"]
    [again] = [task for task in cohort.first_tasks if task["attempt"] == "2"]
    assert (killed["exit"], again["name"], again["status"]) == ("137", killed["name"], "COMPLETED")
    assert float(again["memory"].split()[0]) == 2 * float(killed["memory"].split()[0])


def test_versions_and_parameters_are_recorded(cohort):
    versions = (cohort.results / "pipeline_info" / "versions.yml").read_text()
    assert f"Nextflow: {MIDDLE}" in versions
    assert f'RNAFATE_REPORT":\n    rnafate: {version("rnafate")}\n' in versions
    parameters = json.loads((cohort.results / "pipeline_info" / "params.json").read_text())
    assert (parameters["save_features"], parameters["transcripts_per_task"]) == (True, 100)


def test_resuming_from_the_recorded_parameters_repeats_nothing(cohort):
    cohort.run("-params-file", cohort.results / "pipeline_info" / "params.json", "-resume")
    assert Counter(task["status"] for task in cohort.tasks()) == {"CACHED": len(cohort.first_tasks) - 1}


def test_models_are_trained_as_by_the_plain_commands_and_then_used(trained, plain, inputs, assembly_tables):
    assembly, reference = inputs / "it's assembly.gtf", inputs / "it's annotation.gff3.gz"
    genome, rnas = ("--genome", inputs / "it's genome.fa.gz"), inputs / "RNAs.fa.gz"
    evidence = "--annotation", reference, "--junctions", inputs / "it's junctions.SJ.out.tab"
    evidence += "--compendium", inputs / "reads.bam"
    models = plain(
        ["intron-simulate", reference, *genome, "--reads", 300, "-o", "introns.false_introns.bed"],
        [
            "intron-train",
            reference,
            "--false",
            "introns.false_introns.bed",
            *("--false", inputs / "false.bed"),
            *genome,
            *evidence,
            "-o",
            "introns",
        ],
        [
            "labels",
            inputs / "counts.csv",
            "--samples",
            inputs / "fractions.csv",
            *("--abundances", inputs / "quant.sf"),
            "--annotation",
            reference,
            "-o",
            "localization.labels.tsv",
        ],
        [
            "train",
            rnas,
            "--labels",
            "localization.labels.tsv",
            *("--label-column", "nuclear", "--label-column", "nuclear_ratio"),
            "-o",
            "rnas",
            "--metrics",
            "localization.cross_validation.tsv",
        ],
        ["predict", rnas, "--model", "rnas", "-o", "predictions"],
        [
            "evaluate",
            "predictions",
            "--labels",
            inputs / "test labels.tsv",
            "--annotation",
            reference,
            "-o",
            "localization.metrics.tsv",
        ],
    )
    for table in models.glob("*.*"):
        assert (trained.results / "models" / table.name).read_bytes() == table.read_bytes(), table.name
    scoring = "--model", models / "introns", "--mode", "high-recall"
    expected = plain(
        ["intron-score", assembly, *genome, *evidence, *scoring, "-o", "intron_scores.tsv"],
        ["intron-filter", assembly, "--scores", "intron_scores.tsv", "--strict", "-o", "clean.gtf"],
        ["predict", "clean.gtf", *genome, "--model", models / "rnas", "-o", "predictions.tsv"],
        [
            "ablate",
            "clean.gtf",
            *genome,
            "--model",
            models / "rnas",
            "--segments",
            "--id",
            CHANGED,
            "-o",
            "ablate",
        ],
    )
    trained.assert_tables_equal(expected, "it_s_assembly")
    assert (expected / "intron_scores.tsv").read_bytes() != (
        assembly_tables / "intron_scores.tsv"
    ).read_bytes()


def test_every_command_has_a_module_that_ran(cohort, trained):
    ran = {task["module"] for task in cohort.first_tasks + trained.tasks() if task["status"] == "COMPLETED"}
    assert ran - {"intron_adapt", "overview"} == {name.replace("-", "_") for name in NAMES}


def test_a_stopped_run_resumes_where_it_was(nextflow, assembly_options, assembly_tables):
    run = nextflow(OLDEST)
    calls, reached = run.folder / "calls", run.folder / "reached"
    run.intercept(
        f'echo "$1" >>"{calls}"; [ "$1" = predict ] && mkdir "{reached}" 2>/dev/null && exec sleep 300'
    )
    arguments = *assembly_options, *ONLY_PREDICT, "--max_cpus", 1
    with run.start(*arguments) as process:
        run.wait_for(reached, process)
    before = calls.read_text()
    run.run(*arguments, "-resume")
    assert "intron-score" in before
    assert calls.read_text().removeprefix(before).replace("--version", "").split() == ["predict", "merge"]
    [table] = run.results.rglob("*.predictions.tsv")
    assert table.read_bytes() == (assembly_tables / "predictions.tsv").read_bytes()


def test_podman_gives_the_tables_of_the_plain_commands(nextflow, assembly_options, assembly_tables):
    run = nextflow(NEWEST)
    run.intercept("exit 99")  # the machine's own rnafate must play no part
    run.run("-profile", "test,podman", *assembly_options)
    run.assert_tables_equal(assembly_tables, "it_s_assembly")


@pytest.fixture
def in_apptainer(nextflow):
    """Nextflow clears the environment, so the capability that sandboxes may lack is dropped by an option."""

    def launch(release, engine, config=""):
        run = nextflow(release, f"{engine}.runOptions = '--drop-caps CAP_SYS_RESOURCE'\n{config}")
        run.intercept("exit 99")
        return run

    return launch


def test_singularity_on_slurm_gives_the_same_though_a_job_is_cancelled(
    in_apptainer, slurm, sif, assembly_options, assembly_tables, tmp_path
):
    job = tmp_path / "job"
    hold = f"sleep 300 & echo $SLURM_JOB_ID >{job}.new; mv {job}.new {job}; wait $!"
    config = (
        f"process {{ withName: RNAFATE_INDEX {{ beforeScript = {{ task.attempt == 1 ? '{hold}' : '' }} }} }}"
    )
    run = in_apptainer(OLDEST, "singularity", config)
    run.environment |= slurm
    with run.start("-profile", "test,singularity,slurm", "--container", sif, *assembly_options) as process:
        run.wait_for(job, process)
        subprocess.run(["scancel", job.read_text().strip()], env=os.environ | slurm, check=True)
        run.finish(process)
    run.assert_tables_equal(assembly_tables, "it_s_assembly")
    tries = [(task["native_id"], task["status"]) for task in run.tasks() if task["module"] == "index"]
    assert [status for _, status in tries] == ["FAILED", "COMPLETED"]
    assert tries[0][0] == job.read_text().strip()


def test_apptainer_on_slurm_predicts_with_the_other_stages_skipped(in_apptainer, slurm, sif, inputs, plain):
    run = in_apptainer(MIDDLE, "apptainer")
    run.environment |= slurm
    options = "--input", inputs / "it's assembly.gtf", "--genome", inputs / "it's genome.fa.gz"
    run.run(
        *("-profile", "apptainer,slurm", "--container", sif, "--queue", "tests", *options),
        *(*ONLY_PREDICT, "--skip_introns", "--skip_featurize"),
    )
    assert sorted(task["module"] for task in run.tasks()) == ["index", "merge", "predict", "split"]
    run.assert_tables_equal(plain(["predict", *options[1:], "-o", "predictions.tsv"]), "it_s_assembly")


def test_stubs_run_with_the_remaining_stages_skipped(nextflow):
    run = nextflow(NEWEST)
    run.run(
        "-profile", "test", "-stub", "--skip_filter", "--skip_predict", "--skip_motifs", "--ablate", "pwms"
    )
    stages = {"index", "intron_extract", "intron_adapt", "intron_score", "explain", "ablate", "report"}
    assert {task["module"] for task in run.tasks()} == stages | {"overview"}


@pytest.mark.parametrize(
    ("config", "image"),
    [
        ("", f"localhost/rnafate:{version('rnafate')}"),
        ("process.container = 'localhost/mine:1'", "localhost/mine:1"),
        (
            "process { container = 'localhost/mine:1'; withName: OTHER { container = 'localhost/other:1' } }",
            "localhost/mine:1",
        ),
    ],
)
def test_a_module_asks_for_its_own_image_unless_another_is_configured(nextflow, inputs, config, image):
    run = nextflow(NEWEST, f"podman.enabled = true\n{config}")
    script = Path(__file__).parent / "one_module.nf"
    options = "--name", "x", "--fasta", inputs / "RNAs.fa.gz"
    listing = json.loads(run.run(*options, script=script, command="inspect"))
    assert [process["container"] for process in listing["processes"]] == [image]


def test_another_pipeline_includes_a_module_and_any_name_stays_text(nextflow, inputs, plain):
    run, name = nextflow(OLDEST), 'a b\'c "d" $HOME `id`'
    script = Path(__file__).parent / "one_module.nf"
    run.run("--name", name, "--fasta", inputs / "RNAs.fa.gz", script=script)
    [table] = run.folder.glob("work/*/*/*.predictions.tsv")
    assert table.name == f"{name}.predictions.tsv"
    assert table.read_bytes() == (plain(["predict", inputs / "RNAs.fa.gz", "-o", "p"]) / "p").read_bytes()
