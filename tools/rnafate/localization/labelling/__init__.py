"""Training labels from experiment tables."""
