"""Fitting, cross-validation and calibration."""
