"""GTF, GFF3 and BED12, and tables of repeats."""
