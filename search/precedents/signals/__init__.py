"""The signs that a case is a precedent for a draft. Each file is one kind, and lists its own in `SIGNALS`.

Start at `statutes.py`. A new file here is found by itself.
"""

from importlib import import_module
from pkgutil import iter_modules

from noteup.search.precedents.signal import Signal

SIGNALS: dict[str, Signal] = {
    signal.name: signal
    for module in iter_modules(__path__)
    for signal in import_module(f".{module.name}", __name__).SIGNALS
}
