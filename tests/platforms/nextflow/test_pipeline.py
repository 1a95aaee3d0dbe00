"""main.nf on the real engines, against the plain commands."""

import json
import os
import subprocess
from collections import Counter
from importlib.metadata import version
from pathlib import Path

import pytest

from rnafate.cli.dispatch import NAMES

OLDEST, NEWEST = "23.10.1", "24.10.5"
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
    run = nextflow(NEWEST)
    run.intercept(f'[ "$1" = intron-filter ] && mkdir "{run.folder}/killed" 2>/dev/null && kill -KILL $$')
    run.arguments = [
        *("-profile", "test", "--input", inputs / "samples.csv", "--explain_labels", "nuclear"),
        *("--outdir", "results", "--max_memory", "8.GB", "--save_features"),
    ]
    run.run(*run.arguments)
    run.first_tasks = run.tasks()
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


def test_a_bam_row_ends_with_scores_and_their_report(cohort, plain, inputs):
    options = "--genome", inputs / "it's genome.fa.gz", "--annotation", inputs / "it's annotation.gff3.gz"
    cohort.assert_tables_equal(
        plain(["intron-score", inputs / "reads.bam", *options, "-o", "intron_scores.tsv"]), "007"
    )
    written = {path.name for path in (cohort.results / "samples" / "007").iterdir()}
    assert written - {"007.plots"} == {
        "007.introns.bed",
        "007.intron_scores.tsv",
        "007.report.html",
        "007.rnafate_mqc.tsv",
    }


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
    assert f"Nextflow: {NEWEST}" in versions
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
        ["ablate", "clean.gtf", *genome, "--model", models / "rnas", "--segments", "-o", "ablate"],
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
    run = in_apptainer(NEWEST, "apptainer")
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


def test_another_pipeline_includes_a_module_and_any_name_stays_text(nextflow, inputs, plain):
    run, name = nextflow(OLDEST), 'a b\'c "d" $HOME `id`'
    script = Path(__file__).parent / "one_module.nf"
    run.run("--name", name, "--fasta", inputs / "RNAs.fa.gz", script=script)
    [table] = run.folder.glob("work/*/*/*.predictions.tsv")
    assert table.name == f"{name}.predictions.tsv"
    assert table.read_bytes() == (plain(["predict", inputs / "RNAs.fa.gz", "-o", "p"]) / "p").read_bytes()
