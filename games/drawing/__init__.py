"""Pyramids as SVG, and moves as words."""
