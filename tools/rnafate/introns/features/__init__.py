"""What the genome alone says of an intron."""
