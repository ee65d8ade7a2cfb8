"""Phrases, related terms and categories, after Moens and Angheluta (2003).

Start at `model.py`.
"""
