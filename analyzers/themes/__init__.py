"""A whole text as LDA topics and a doc2vec vector.

Start at `model.py`.
"""
