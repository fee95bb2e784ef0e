"""The CNN-Bi-LSTM paper."""
