"""Which introns are real: extraction, features, scoring, filtering, simulation and training."""
