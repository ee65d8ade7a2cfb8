"""Whoosh 2.7.4 draws harmless warnings from newer Pythons whenever its modules are compiled."""

import warnings

warnings.filterwarnings("ignore", category=SyntaxWarning, module=r".*whoosh")
warnings.filterwarnings("ignore", "invalid escape sequence", DeprecationWarning, module=r".*whoosh")
