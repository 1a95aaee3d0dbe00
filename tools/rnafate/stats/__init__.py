"""Metrics, the bootstrap, false discovery rates and clustering."""
