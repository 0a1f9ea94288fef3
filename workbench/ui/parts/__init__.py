"""What a designer builds with in a notebook or a page of their own."""
