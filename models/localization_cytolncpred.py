"""Build the localization model without CytoLNCpred's validation genes, and score those. Needs PyTorch.

RNAFATE_DATA=path/to/data python models/localization_cytolncpred.py WORK_FOLDER
"""

import sys
from pathlib import Path

from build_localization_model import build
from fitting import Fits
from genome_wide import FOLDER, training_genes
from learners import FIT
from localization_data import table
from localization_figures import area

import rnafate

truth, genes = table("genome_wide/cytolncpred_validation"), training_genes()
related = genes["family"].isin(genes["family"][genes.index.isin(truth["gene_id"])])
model, _ = build(Fits(Path(sys.argv[1]), genes.index[related]), folds=[0], seeds=dict.fromkeys(FIT, 1))
found = rnafate.predict(FOLDER / "cytolncpred_validation.fa.gz", model=model).set_index("id")
truth["p_nuclear"] = truth["gene_id"].map(found["p_nuclear"])
lines = truth.groupby("cell_line").apply(lambda rows: area(-rows["p_nuclear"], rows["cytoplasmic"]))
print(f"{truth['p_nuclear'].count():,} of {len(truth):,} rows have a sequence\n{lines.round(3).to_string()}")
print(f"mean AUROC of {len(lines)} cell lines: {lines.mean():.3f}")
