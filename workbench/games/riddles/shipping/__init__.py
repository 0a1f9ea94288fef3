"""What it takes to keep a puzzle, put it in a calendar and hand it to a game client."""
