"""Pyramids as SVG, moves as words, and cached template parts."""
