"""Compare, sweep, rank, auto-tune and the variety map, as sections of Tune."""
