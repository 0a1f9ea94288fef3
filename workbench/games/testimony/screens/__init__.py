"""Testimony's card table, X-ray, charts and desks."""
