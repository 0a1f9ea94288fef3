"""Auto-tune: targets, the search for a design that meets them, and the change on offer."""
