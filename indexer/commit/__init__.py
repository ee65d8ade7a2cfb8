"""Changing an index so that a crash loses nothing.

Start at `writer.py`.
"""
