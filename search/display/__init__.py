"""Cutting a case into the passages that are shown.

Start at `excerpts.py`.
"""
