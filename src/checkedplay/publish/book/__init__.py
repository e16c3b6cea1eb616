"""A book as it is on disk: its contents, chapters, prose and results, read as typed values."""
