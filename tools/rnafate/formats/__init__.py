"""Readers and writers. They convert coordinates to 0-based, half-open at the edge."""
