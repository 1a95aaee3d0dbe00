"""Learners, cross-validation, metrics and the model file. Nothing here knows any biology."""
