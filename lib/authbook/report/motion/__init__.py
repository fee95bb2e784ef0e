"""Tables, figures and claims of the CNN-Bi-LSTM paper."""
