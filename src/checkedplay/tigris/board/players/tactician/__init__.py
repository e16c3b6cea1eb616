"""A learned player that shares neither the features nor the shortlist of the others."""
