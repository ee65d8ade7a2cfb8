"""Where a sentence stands: in which opinion, paragraph and page.

Start at `parts.py`.
"""
