"""The law reports, courts and enactments of each country, one data file each. The code elsewhere knows only shapes.

Start at `singapore.toml`, then `law.py`.
"""
