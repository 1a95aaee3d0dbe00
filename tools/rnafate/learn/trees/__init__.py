"""Decision trees: prediction, SHAP and permutation, on NumPy alone."""
