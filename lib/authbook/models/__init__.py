"""Models, all with scikit-learn's estimator interface."""
