"""Making playtests, and learning from them."""
