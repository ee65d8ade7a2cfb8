"""The `noteup` command."""

import os

# Noteup spreads work over processes itself, and idle BLAS threads would spin against them. NumPy reads this on import.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from .cli import main

__all__ = ["main"]
