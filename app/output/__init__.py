"""Results as rows, and rows as tables, JSON and CSV.

Start at `rows.py`.
"""
