"""Targets for metrics, and the goals that a design keeps."""
