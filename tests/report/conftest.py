import numpy as np
import pandas as pd
import pytest

import rnafate as api
from rnafate.formats.tables.tsv import from_frame, write_tsv
from rnafate.interpret.ablate.settings import AblationSettings


@pytest.fixture(scope="session")
def tables(test_data):
    """A table of every kind, from the commands themselves where they are quick."""
    from rnafate.evaluation.tables import colocalization

    assembly, genome, fasta = (
        test_data / name for name in ("assembly.gtf", "genome.fa.gz", "transcripts.fa")
    )
    scores, predictions = api.score_introns(assembly, genome), api.predict(fasta)
    truth = predictions.filter(regex="^p_").rename(columns=lambda name: name[2:])
    noisy = truth.rank(pct=True) + np.random.default_rng(0).normal(0, 0.3, truth.shape)
    labels = (noisy > 0.5).astype(int).assign(id=predictions["id"])
    motif = {"label": "nuclear", "motif": "motif_1", "consensus": "GCCTCC"}
    features = {"feature": ["rna:GCC", "log_length"], "importance": [0.1, 0.3], "direction": "toward"}
    made = {
        "extracted": api.extract_introns(assembly),
        "scores": scores,
        "removed": api.filter_annotation(assembly, scores, "/dev/null"),
        "changes": api.correct_annotation(assembly, scores, "/dev/null"),
        "dropped": scores.query("action == 'correct'").iloc[:, :10].drop(columns="name").assign(alignments=2),
        "predictions": predictions,
        "numbers": predictions.filter(regex="^(id|status|nuclear_ratio.*)$"),
        "metrics": api.evaluate(predictions, labels, predictions, by_length=True, bootstrap=20),
        "trees": colocalization(predictions, labels),
        "training": pd.DataFrame({"part": "sequence", "label": ["a", "b"], "auroc": [0.7, 0.9]}),
        "features": pd.DataFrame({"label": "nuclear", **features}),
        "motifs": pd.DataFrame(
            [motif | {"support": 9, "odds_ratio": np.inf, "fdr": 1e-9, "proteins": "A,B"}]
        ),
        "matches": pd.DataFrame([motif | {"protein": "HNRNPK", "target": "RNCMPT00026"}]),
        "gene_sets": pd.DataFrame({"label": ["nuclear"], "gene_set": ["splicing"], "fdr": [0.01]}),
    }
    few = {"ids": predictions["id"][:8].tolist(), "settings": AblationSettings(random_sets=5, step=200)}
    few |= {"annotation": test_data / "annotation.gff3.gz"}
    for method, source in {"segments": None, "pwms": None, "motifs": made["motifs"]}.items():
        found = api.ablate(fasta, method, source, **few)
        made[f"{method}_tests"] = found.tests
    drawn = {"change": "all:toward:nuclear", "label": "nuclear", "sample_t": -4, "random_t": [-1, 0, 2]}
    made["random_sets"] = pd.DataFrame(drawn)
    for method, options in {
        "introns": few | {"genome": genome},
        "windows": few | {"ids": few["ids"][:1]},
    }.items():
        found = api.ablate(fasta, method, **options)
        made |= {f"{method}_tests": found.tests, f"{method}_changes": found.changes}
    why = api.explain(fasta, label="nuclear")
    made |= {"causes": why["causes"], "isoforms": why["isoforms"]}
    made["samples"] = pd.DataFrame({"sample": ["a", "b"], "introns": 5, "rnas": 9, "percent_real": [90, 50]})
    made["variants"] = api.ablate(
        test_data / "annotation.gff3.gz", "variants", test_data / "variants.vcf", genome=genome
    ).tests
    return made


@pytest.fixture
def save(tmp_path):
    def saved(table, name="table.dat"):
        write_tsv([from_frame(table)], tmp_path / name)
        return tmp_path / name

    return saved
