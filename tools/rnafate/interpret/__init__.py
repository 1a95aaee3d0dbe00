"""Why a model says what it says: contributions, motifs and ablation."""
