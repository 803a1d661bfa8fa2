"""The two kinds of target."""

from typing import Literal

Task = Literal["regression", "classification"]
