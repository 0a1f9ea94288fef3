"""Bots and searches that play any game, and the defaults that follow from them."""
