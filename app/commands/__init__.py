"""The commands, a file for each subject. They call only the public API.

Start at `searching.py`.
"""
