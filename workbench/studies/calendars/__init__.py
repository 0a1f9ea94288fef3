"""Filling collections, checking them and shipping them."""
