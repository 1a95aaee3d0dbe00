"""Where an RNA goes: transcript features, training, prediction and interpretation."""
