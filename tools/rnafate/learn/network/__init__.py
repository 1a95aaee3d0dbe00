"""A small convolutional network over sequences of tokens. It predicts with NumPy alone."""
