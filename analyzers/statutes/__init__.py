"""How a text refers to provisions, and the enactment that each belongs to.

Start at `resolve.py`.
"""
