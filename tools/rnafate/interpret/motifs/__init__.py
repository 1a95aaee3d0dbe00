"""Assemble a model's important k-mers into motifs, test them, and match them to RNA-binding proteins."""
