"""Real and false introns, and the recipes that learn from them."""
