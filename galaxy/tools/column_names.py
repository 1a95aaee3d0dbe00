"""Give Galaxy the column names of each out/NAME.tsv, the output NAME. They vary with the model's labels."""

import csv
import json
from pathlib import Path

outputs = {}
for table in Path("out").glob("*.tsv"):
    with table.open(encoding="utf-8", newline="") as lines:
        outputs[table.stem] = {"metadata": {"column_names": next(csv.reader(lines, delimiter="\t"), [])}}
Path("galaxy.json").write_text(json.dumps(outputs))
