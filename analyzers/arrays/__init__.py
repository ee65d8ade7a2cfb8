"""The array idioms and the file format that everything else is built on.

Start at `ranges.py`.
"""
