"""A course's own Python: its kinds and its estimators."""

import importlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from mlreport.base.faults import Fault
from mlreport.base.files import Files

_loaded: dict[str, Path] = {}


class _Loader(SourceFileLoader):
    """Always compiles the source: bytecode is matched by time and size, which a quick edit can leave as they were."""

    def get_code(self, fullname: str) -> CodeType:
        _loaded[fullname] = Path(self.path)
        return self.source_to_code(self.get_data(self.path), self.path)


def load_module(files: Files, name: str) -> ModuleType:
    """Import `name`, from the course's folder if it is there. The course's modules are read afresh, and watched."""
    root = files.root.resolve()
    for stale in _loaded:
        sys.modules.pop(stale, None)
        sys.modules.pop(stale.rpartition(".")[0], None)  # a plain folder of modules keeps each as an attribute
    _loaded.clear()

    def finder(folder: str) -> FileFinder:
        if not _is_own(folder, root):
            raise ImportError
        return FileFinder(folder, (_Loader, [".py"]))

    for folder in [folder for folder in sys.path_importer_cache if _is_own(folder, root)]:
        del sys.path_importer_cache[folder]
    files.watch(name.replace(".", "/") + ".py")
    sys.path.insert(0, str(root))
    sys.path_hooks.insert(0, finder)
    try:
        with user_errors(files):
            return importlib.import_module(name)
    finally:
        sys.path.remove(str(root))
        sys.path_hooks.remove(finder)
        for path in _loaded.values():
            files.watch(path.relative_to(root).as_posix())


@contextmanager
def user_errors(files: Files) -> Iterator[None]:
    """Turn an exception from the course's own code into a fault at its line. Any other passes through."""
    try:
        yield
    except Fault:
        raise
    except (Exception, SystemExit) as error:
        root = files.root.resolve()
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        own = [(Path(file), line) for file, line in places if Path(file) in _loaded.values()]
        if not own:
            raise
        file, line = own[-1]
        cause = f"{type(error).__name__}: {error}"
        raise Fault(cause, "mend this code", file=file.relative_to(root).as_posix(), line=line or 0) from None


def _is_own(folder: str, root: Path) -> bool:
    """Whether a folder holds the course's code, as against mlreport's or that of a virtual environment beside it."""
    inside = Path(folder).is_relative_to
    return inside(root) and "site-packages" not in folder and not inside(Path(__file__).parents[1])
