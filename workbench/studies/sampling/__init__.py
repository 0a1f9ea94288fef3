"""Batches, studies and the store."""
