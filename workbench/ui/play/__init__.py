"""The Play tab, and the playfield that playtesters share with it."""
