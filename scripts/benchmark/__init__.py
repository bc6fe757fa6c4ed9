"""Time each feature beside its peers, in one run."""
