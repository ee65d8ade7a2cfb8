"""How a text refers to other cases, and what it does with them.

Start at `references.py`.
"""
