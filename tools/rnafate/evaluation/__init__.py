"""Score the tables of `predict` and `intron-score` against known labels."""
