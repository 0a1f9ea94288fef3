"""What a game gets on screen and on paper when it brings no pages of its own."""
