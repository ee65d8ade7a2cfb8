"""Deciding what to index, and spreading the work over cores or a cluster.

Start at `update.py`.
"""
