"""An index's models: training them, loading them, and applying them to its cases.

Start at `training.py`.
"""
