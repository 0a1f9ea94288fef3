"""Questions about a design, asked the same way of every game: compare, sweep, rank, tune and variety."""
