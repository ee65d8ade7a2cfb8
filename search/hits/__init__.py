"""Running a search, from a query to a page of hits.

Start at `run.py`.
"""
