"""Noteup's queries and ranking for a Whoosh searcher, on a Noteup index or your own.

Start at `connectors.py`.
"""
