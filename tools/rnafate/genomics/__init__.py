"""Transcripts, introns and genomes. Coordinates are 0-based and half-open."""
