"""What the models learn with: a corpus, a vocabulary and the statistics.

Start at `corpus.py`.
"""
