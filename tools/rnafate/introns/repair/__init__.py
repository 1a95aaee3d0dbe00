"""What is best done with each intron, and doing it."""
