"""What reads, a reference, repeats and conservation say of an intron."""
