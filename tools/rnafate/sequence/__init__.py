"""The one encoding of bases, and what is read from it: k-mers, ORFs and IUPAC words."""
