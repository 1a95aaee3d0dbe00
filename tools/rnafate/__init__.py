"""Which introns are real, where each RNA goes in the cell, and why."""

__version__ = "0.1.0"
