"""What later cases did with a case, and whether a draft cites it truly.

Start at `history.py` or `checking.py`.
"""
