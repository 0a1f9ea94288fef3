"""A run in progress, and the judging of its plates."""
