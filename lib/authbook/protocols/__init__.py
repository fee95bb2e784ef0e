"""Named ways to split data, as scikit-learn splitters."""
