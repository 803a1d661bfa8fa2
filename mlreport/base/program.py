"""Which program this is, for caches to tell when it has changed."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

from mlreport.base.templates import BUILT_IN


@cache
def program_digest() -> str:
    """Stands for mlreport's source and the versions of Python and all its packages, wherever they are installed."""
    whole = hashlib.sha256(f"{sys.version.split()[0]} {sys.platform}".encode())
    for root in (Path(__file__).parents[1], BUILT_IN):
        for folder, inner, names in os.walk(root):
            inner[:] = sorted(name for name in inner if name != "__pycache__")
            for name in sorted(names):
                with open(os.path.join(folder, name), "rb", buffering=0) as file:
                    whole.update(f"\0{name}\0".encode() + file.read())
    installed = (name for folder in sys.path if os.path.isdir(folder) for name in os.listdir(folder))
    whole.update(repr(sorted({name for name in installed if name.endswith(".dist-info")})).encode())
    return whole.hexdigest()
