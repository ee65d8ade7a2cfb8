"""An immutable batch of cases, and the structures inside it.

Start at `segment.py`.
"""
