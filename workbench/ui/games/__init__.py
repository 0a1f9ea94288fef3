"""Each game's own screen, X-ray, charts and desks. The rest of `ui` is shared by all three."""
