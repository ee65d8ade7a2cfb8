"""What users hand over: folders, archives, tables, drafts and labels.

Start at `documents.py`.
"""
