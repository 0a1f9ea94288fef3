"""What Tune shows and checks for any game, from the stock bots' rows."""
