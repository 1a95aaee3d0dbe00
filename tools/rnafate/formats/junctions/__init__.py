"""Introns from alignments, junction callers and typed coordinates."""
