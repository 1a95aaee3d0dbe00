"""What main.nf accepts and refuses before it starts a task."""

import json
import re
from pathlib import Path

import pytest

from rnafate import __version__

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
SCHEMA = json.loads((ROOT / "nextflow_schema.json").read_text())
RULES = {name: rule for group in SCHEMA["$defs"].values() for name, rule in group["properties"].items()}

# Parameters beside `--input a.fa`, or the text of a samplesheet; and what comes of them.
CASES = [
    ({"input": "my $5 run.fa"}, r"refused: --input: .* character \$ in .*my \$5 run.fa"),
    ({"input": 'say "x".fa'}, 'refused: --input: .* character " in'),
    ({"input": "link.fa"}, r"refused: --input: .* character \$ in"),
    ({"input": "missing.fa"}, "refused: --input: there is no file .*missing.fa"),
    ({"input": "s3://bucket/a.fa"}, "refused: --input: .* is remote"),
    ({"input": "j.tab"}, "refused: --input: the name j.tab does not say"),
    ({"input": None}, "refused: --input is missing"),
    ({"input": "a.gtf"}, "refused: --genome is missing, and sample a needs it"),
    ({"input": "a.gtf", "genome": "a.fa", "junctions": "j.tab, a.bam,j.tab"}, "a:annotation:2"),
    ({"genome": True}, "refused: --genome needs a value"),
    ({"mode": "strict"}, "refused: --mode must be one of high-recall, .* given strict"),
    ({"introns_per_task": "1e5"}, "refused: --introns_per_task must be a whole number of at least 200"),
    ({"introns_per_task": "250000"}, "a:fasta:0"),
    ({"max_memory": 16}, "refused: --max_memory cannot be 16"),
    ({"skip_motifs": "no"}, "refused: --skip_motifs takes true, false"),
    ({"train_introns": "false"}, "a:fasta:0"),
    ({"train_introns": "true"}, "refused: --train_introns needs --reference"),
    ({"labels": "j.tab"}, "refused: .* as --train_transcripts"),
    ({"labels": "j.tab", "model": "j.tab"}, "refused: --labels, --experiments and --model"),
    ({"recipe": "rnagps"}, "refused: --recipe needs"),
    ({"input": "a.cram", "genome": "a.fa"}, "a:bam:0"),
    ({"input": "a.fa.zst"}, "a:fasta:0"),
    ({"reference": "a.gtf"}, "refused: --reference is an empty file"),
    ({"assays": "true", "model": "j.tab"}, "refused: --assays works only with the bundled model"),
    ({"assays": "false", "model": "j.tab"}, "a:fasta:0"),
    ({"by_gene": True, "skip_predict": True}, "refused: --assays and --by_gene"),
    ({"ablate": "variants"}, "refused: --ablate variants needs a VCF"),
    ({"ablate": "segments", "variants": "j.tab"}, "refused: --variants is used only"),
    ({"rmats": "j.tab"}, "refused: --rmats is used only"),
    ({"ablate_ids": "CALR"}, "refused: --ablate_ids chooses"),
    ({"ablate": "windows", "ablate_ids": "CALR;ls"}, "refused: --ablate_ids cannot be"),
    ({"false_introns": "j.tab"}, "refused: --false_introns is used only"),
    ({"abundances": "j.tab"}, "refused: --fractions and --abundances"),
    ("sample\tfasta\n# a note\nx\t a.fa \n\n", "x:fasta:0"),
    ('"sample";"bam";"junctions"\n"x";"a.bam";"j.tab;a.bam"', "x:bam:2"),
    ("sample,fasta,bam,\nx,NA,a.bam,\ny,a.fa", "x:bam:0 y:fasta:0"),
    ("sample,fasta\n", "refused: .* no sample under the header"),
    ("sample,gtf\nx,a.gtf", "refused: .* the column 'gtf' is unknown"),
    ("fasta\na.fa", "refused: .* the column 'sample' is missing"),
    ("sample,fasta\nx,a.fa\n\nX,a.fa", "refused: .*line 4: the sample name X is taken"),
    ("sample,fasta\nmy sample,a.fa", "refused: .*line 2: the sample name 'my sample' must"),
    ("sample,fasta\n$HOME,a.fa", r"refused: .*line 2: the sample name '\$HOME' must"),
    ("sample,fasta\n../x,a.fa", r"refused: .*line 2: the sample name '\.\./x' must"),
    ("sample,fasta\nx,b.fa", "refused: .*line 2: there is no file .*b.fa"),
    ("sample,fasta,bam\nx,a.fa,a.bam", "refused: .*line 2: sample x must fill just one"),
    ("sample,fasta,junctions\nx,a.fa,j.tab", "refused: .*line 2: sample x is FASTA"),
    ("sample,bam,junctions\nx,a.bam,j.tab,a.bam", "refused: .*line 2: there are more cells"),
]


@pytest.fixture(scope="module", params=["23.10.1", "24.10.5", "25.04.4"])
def outcomes(request, nextflow):
    run = nextflow(request.param)
    for name in ("a.fa", "a.gtf", "a.bam", "a.cram", "a.fa.zst", "j.tab", "my $5 run.fa", 'say "x".fa'):
        (run.folder / name).touch()
    (run.folder / "link.fa").symlink_to("my $5 run.fa")
    cases = []
    for number, (case, _) in enumerate(CASES):
        if isinstance(case, str):
            (run.folder / f"{number}.csv").write_text(case)
        cases.append(
            {"input": f"{number}.csv", "genome": "a.fa"}
            if isinstance(case, str)
            else {"input": "a.fa"} | case
        )
    (run.folder / "cases.json").write_text(json.dumps(cases))
    for name in ("subworkflows", "nextflow_schema.json"):  # the schema is looked for beside the script
        (run.folder / name).symlink_to(ROOT / name)
    (run.folder / "check.nf").write_text((HERE / "check_many.nf").read_text().replace("../../../", "./"))
    run.run(script="check.nf")
    return json.loads((run.folder / "outcomes.json").read_text())


@pytest.mark.parametrize("number", range(len(CASES)))
def test_input_is_understood_or_refused_by_name(outcomes, number):
    assert re.match(CASES[number][1], outcomes[number]), outcomes[number]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-profile", "test", "--skip-motifs"], "Write it as --skip_motifs"),
        (["-profile", "test", "-w", "my work"], "in the work folder"),
        (["-profile", "test,apptainer", "--container", "no.sif"], "there is no file"),
    ],
)
def test_a_wrong_command_line_starts_no_task(nextflow, arguments, message):
    output = nextflow("25.04.4").run(*arguments, code=1)
    assert message in output
    assert "Submitted" not in output


def test_help_describes_every_parameter_and_writes_no_results(nextflow):
    run = nextflow("23.10.1")
    output = run.run("--help")
    shown = {name for name, rule in RULES.items() if f"--{name} " in output and rule["description"] in output}
    assert set(RULES) - shown == {"introns_per_task"}
    assert not run.results.exists()


def test_the_configuration_has_the_schemas_defaults_and_the_packages_version():
    config = (ROOT / "nextflow.config").read_text()
    block = re.search(r"^params \{(.*?)^\}", config, re.DOTALL | re.MULTILINE)[1]
    defaults = {name: json.loads(text.replace("'", '"')) for name, text in re.findall(r"(\w+) = (.*)", block)}
    unstated = {"boolean": False}
    assert defaults == {name: rule.get("default", unstated.get(rule["type"])) for name, rule in RULES.items()}
    assert set(re.findall(r"(?:version = '|rnafate:)([\d.]+)'", config)) == {__version__}
