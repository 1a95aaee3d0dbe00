#!/bin/sh
# The demo: an assembly of a slice of chr19, through every step to a report in the folder that is named.
set -eu
data=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cd "$1"
genome=$data/genome.fa.gz

rnafate intron-extract "$data/assembly.gtf" -o introns.bed
rnafate intron-score introns.bed --genome "$genome" \
    --annotation "$data/annotation.gff3.gz" --junctions "$data/junctions.SJ.out.tab" -o scores.tsv
rnafate intron-correct "$data/assembly.gtf" --scores scores.tsv -o corrected.gtf --changes changes.tsv
rnafate intron-filter corrected.gtf --scores scores.tsv -o clean.gtf --removed removed.tsv
rnafate predict clean.gtf --genome "$genome" -o predictions.tsv
rnafate explain clean.gtf --genome "$genome" --label nuclear --label er_membrane -o explained
rnafate motifs clean.gtf --genome "$genome" --features explained/features.tsv --logos 4 -o motifs
rnafate ablate "$data/transcripts.fa" --windows --id ENST00000316448 -o calreticulin
rnafate report introns.bed scores.tsv changes.tsv removed.tsv clean.gtf predictions.tsv explained motifs calreticulin \
    --title "300 kb of human chromosome 19" -o report.html

echo
echo "CALR and DNASE2 have signal peptides, BEST2 is a membrane channel, and PRDX2 is a cytosolic enzyme:"
rnafate predict clean.gtf --genome "$genome" --by gene --quiet -o genes.tsv
cut -f 26,27 genes.tsv | grep -E '^(gene_name|CALR|DNASE2|BEST2|PRDX2)\b'
echo "Open $PWD/report.html and search for CALR."
