"""One commit, open for reading.

Start at `snapshot.py`.
"""
