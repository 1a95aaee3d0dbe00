"""What the bundled model says of every isoform of chr19, as Ensembl 91 annotates it."""

import gzip
import re
import tempfile
from pathlib import Path

import pandas as pd
from localization_data import ROOT

import rnafate

FOLDER = ROOT / "introns/human/grch38_chr19"
ANNOTATION, GENOME = FOLDER / "Ensembl91.chr19.gff3.gz", FOLDER / "GRCh38.chr19.fa.gz"
PRINCIPAL = FOLDER / "gencode.v24.chr19.gtf.gz"  # Ensembl's file lacks APPRIS's tags


def main():
    text = gzip.decompress(ANNOTATION.read_bytes()).decode()
    biotypes = dict(re.findall(r"ID=(transcript:\w+);.*?biotype=(\w+)", text))
    tagged = gzip.decompress(PRINCIPAL.read_bytes()).decode()
    principal = {
        f"transcript:{name}"
        for name in re.findall(r'\ttranscript\t.*?transcript_id "(\w+).*appris_principal', tagged)
    }
    found = rnafate.predict(ANNOTATION, genome=GENOME).set_index("id")
    found["biotype"] = pd.Series(biotypes).mask(lambda kinds: kinds.index.isin(principal), "principal")
    with tempfile.TemporaryDirectory() as folder:
        exons = re.findall(r"(?m)^(\S+\t\S+\texon\t.*\t)Parent=([^;\n]+)", text)
        (bare := Path(folder, "bare.gtf")).write_text(
            "".join(f'{row}transcript_id "{name}";\n' for row, name in exons)
        )
        stripped = rnafate.predict(bare, genome=GENOME).set_index("id").reindex(found.index)

    print(f"{(found['caution'].isna() != stripped['caution'].isna()).mean():.1%} gain or lose a caution")
    calls = pd.concat([found["call_nuclear"], stripped["call_nuclear"]], axis=1).dropna()
    flipped = calls.iloc[:, 0] != calls.iloc[:, 1]
    print(f"{len(found):,} isoforms; without CDS and biotypes, {flipped.mean():.1%} of calls flip")
    main_isoform = found[found["biotype"] == "principal"].groupby("gene_id")["p_nuclear"].mean()
    retaining = found[(found["biotype"] == "retained_intron") & found["gene_id"].isin(main_isoform.index)]
    more = retaining["p_nuclear"] > retaining["gene_id"].map(main_isoform)
    print(
        f"{more.mean():.1%} of {len(more):,} retained-intron isoforms are more nuclear than the principal one"
    )
    common = found[found["biotype"].map(found["biotype"].value_counts()) >= 50]
    print(
        pd.crosstab(common["biotype"], common["location"].fillna(common["caution"]), normalize="index")
        .round(2)
        .to_string()
    )
    ribosomal = found[(found["biotype"] == "principal") & found["gene_name"].str.fullmatch(r"RP[LS]\d+A?")]
    print("ribosomal proteins:", ribosomal["location"].value_counts(dropna=False).to_dict())


if __name__ == "__main__":
    main()
