"""Ranking the cases that a draft should cite, and saying why.

Start at `ranking.py`.
"""
