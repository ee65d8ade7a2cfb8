"""What a case is about, after Kulkarni, Patil and Shridharan (2017).

Start at `model.py`.
"""
