"""Motif databases, gene sets and the tables of MaxEntScan."""
