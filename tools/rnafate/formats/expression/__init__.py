"""The tables of localization experiments: fold changes, abundances and RCIs."""
