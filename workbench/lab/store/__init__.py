"""What the server keeps in SQLite: shared designs, snapshots, unsaved work and playtests."""
