"""What the server keeps in SQLite: shared designs, snapshots, working designs and playtests."""
