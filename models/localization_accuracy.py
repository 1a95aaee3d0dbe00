"""The bundled localization model on the papers' test sets, paired with the peers' stored predictions."""

import pandas as pd
from localization_data import COMPARTMENTS, DATA, ROOT, SETS, labels_of, table, with_sequences

import rnafate
from rnafate.formats.transcripts import read_transcripts


def peer_predictions(name):
    """In the columns of `predict`. The stored `nuclear` column is the truth, and is left out."""
    if name == "rnagps":
        return table("rnagps/test_peer_predictions_rf").rename(
            columns={one: f"p_{one}" for one in COMPARTMENTS}
        )
    peer = table(f"{name}/test_peer_predictions")[["id", "rnalight_pred_label"]]
    if name == "rnalight_mrna":
        peer = peer.merge(table(f"{name}/test_peer_probabilities"))
    return peer.rename(columns={"rnalight_pred_label": "call_nuclear", "rnalight_prob": "p_nuclear"})


def show_test_set(name):
    truth, folder = table(f"{name}/test")[["id", *labels_of(name)]], DATA / name
    inputs = {
        "FASTA alone": {"transcripts": folder / "test.fa.gz"},
        "no CDS in the headers": {"transcripts": with_sequences(f"{name}/test")[["id", "sequence"]]},
        "with exons": {"transcripts": folder / "test.fa.gz", "annotation": folder / "test.bed12.gz"},
    }
    for how, given in inputs.items():
        metrics = rnafate.evaluate(rnafate.predict(**given), truth, peer_predictions(name))
        shown = metrics["metric"].isin(["auroc", "auprc"] + ["accuracy", "mcc"] * (name != "rnagps"))
        if how != "FASTA alone":
            shown &= metrics["label"] == metrics["label"].iloc[-1]
        print(f"\n{name}, {how}\n{metrics[shown].loc[:, :'p'].round(3).to_string(index=False)}")


def show_rna_types():
    print("\n--rna-type auto, from the sequence alone")
    sets = {f"{name} test": (with_sequences(f"{name}/test"), name == "rnalight_mrna") for name in SETS[:2]}
    chr19 = ROOT / "introns/human/grch38_chr19"
    isoforms = list(read_transcripts(chr19 / "Ensembl91.chr19.gff3.gz", genome=chr19 / "GRCh38.chr19.fa.gz"))
    rows = pd.DataFrame(
        [(one.id, one.sequence.decode(), one.coding) for one in isoforms],
        columns=["id", "sequence", "coding"],
    )
    for coding, of_kind in rows.groupby("coding"):
        sets[f"chr19, every isoform {'with' if coding else 'without'} a CDS"] = of_kind, coding
    for name, (rows, coding) in sets.items():
        right = rnafate.predict(rows[["id", "sequence"]])["rna_type"] == ("mrna" if coding else "noncoding")
        print(f"{name}: {right.sum()} of {len(right)} right ({right.mean():.1%})")


def main():
    for name in SETS:
        show_test_set(name)
    gps = rnafate.predict(DATA / "rnagps/test.fa.gz")
    calls = rnafate.evaluate(gps, table("rnagps/test_labels_fdr05"), peer_predictions("rnagps"))
    print("\nrnagps, against labels of the training labels' own analysis")
    print(calls.query("label == 'macro' and metric in ('auroc', 'auprc')").loc[:, :"p"].round(3))
    show_rna_types()
    for kind in ("snrna", "snorna", "circrna", "cirna"):
        found = rnafate.predict(DATA / f"other_rna/{kind}.fa.gz")
        print(kind, found["location"].fillna(found["caution"]).value_counts().to_dict())


if __name__ == "__main__":
    main()
