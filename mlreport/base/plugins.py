"""A course's own Python: its kinds and its estimators.

What such code reads cannot be observed, since it may use C or the environment. So no step that runs it is cached.
"""

import importlib
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from mlreport.base.faults import Fault, out_of_memory
from mlreport.base.files import Files

# Installed packages whose estimators depend only on their arguments and their version, which the cache knows.
SELF_CONTAINED = ("sklearn",)

_loaded: dict[str, Path | None] = {}  # the user's modules, each with its file; a plain folder of modules has none


class _Loader(SourceFileLoader):
    """Always compiles the source: bytecode is matched by time and size, which a quick edit can leave as they were."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class _Finder:
    """Finds a module as Python would. One that the user can edit is noted, watched and read from its source."""

    def __init__(self, files: Files) -> None:
        self.files = files

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        others = (finder for finder in sys.meta_path if not isinstance(finder, _Finder))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is None:
            return None
        if spec.origin is None and not all(map(is_installed, spec.submodule_search_locations or [])):
            _loaded[name] = None
        elif spec.origin and type(spec.loader) is SourceFileLoader and not is_installed(spec.origin):
            _loaded[name] = Path(spec.origin)
            spec.loader = _Loader(name, spec.origin)
            self.files.watch(_from_course(self.files, Path(spec.origin)))
        return spec


def load_module(files: Files, name: str) -> ModuleType:
    """Import `name`, from the course's folder if it is there. The user's modules are read afresh."""
    for stale in _loaded:
        sys.modules.pop(stale, None)
    _loaded.clear()
    importlib.invalidate_caches()
    package = name.partition(".")[0]
    files.watch(package)  # a module that appears in the course would take the place of an installed one
    files.watch(f"{package}.py")
    ran_own_code, files.ran_own_code = files.ran_own_code, True
    with user_errors(files):
        module = importlib.import_module(name)
    if package in SELF_CONTAINED and is_installed(module.__file__ or ""):
        files.ran_own_code = ran_own_code
    return module


@contextmanager
def user_errors(files: Files) -> Iterator[None]:
    """Run what may be the course's own code. An exception from it becomes a fault at its line; any other passes."""
    try:
        with _importing_from_course(files):
            yield
    except Fault:
        raise
    except MemoryError:
        raise out_of_memory() from None
    except (Exception, SystemExit) as error:
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        own = [(Path(file), line) for file, line in places if Path(file) in _loaded.values()]
        if not own:
            raise
        file, line = own[-1]
        cause = f"{type(error).__name__}: {error}"
        raise Fault(cause, "mend this code", file=_from_course(files, file), line=line or 0) from None


@contextmanager
def _importing_from_course(files: Files) -> Iterator[None]:
    if not files.ran_own_code:  # a course's `numbers.py` must not get in the way of mlreport's own imports
        yield
        return
    root, finder = str(files.root.resolve()), _Finder(files)
    sys.path.insert(0, root)
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
        sys.path.remove(root)


def is_installed(path: str) -> bool:
    """Whether a file is part of Python, of mlreport or of an installed package. An editable package's is not."""
    return any(map(Path(path).is_relative_to, _library_folders()))


@cache
def _library_folders() -> list[Path]:
    with_packages = [Path(folder) for folder in sys.path if any(Path(folder).glob("*.dist-info"))]
    return [Path(os.__file__).parent, Path(__file__).parents[1], *with_packages]


def _from_course(files: Files, path: Path) -> str:
    root = files.root.resolve()
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
