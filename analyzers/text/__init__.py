"""From characters to words, sentences and hashed keys.

Start at `tokens.py`.
"""
