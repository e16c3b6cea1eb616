"""Compare what is published with what is computed, hold each page to the records, and report."""
