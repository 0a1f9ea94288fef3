"""Declarative plots, and their drawing with HoloViews."""
