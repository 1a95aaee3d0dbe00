"""Turn transcripts into named numbers. A feature never changes its meaning, since models bind by name."""
