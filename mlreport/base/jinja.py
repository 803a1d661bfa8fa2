"""Jinja, set up once: sandboxed, strict, and with its errors as faults."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import CodeType
from typing import Any

from jinja2 import BaseLoader, FileSystemBytecodeCache, StrictUndefined, Template, TemplateNotFound, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from mlreport.base.faults import Fault, suggest
from mlreport.base.files import Files
from mlreport.base.program import program_digest
from mlreport.base.templates import BUILT_IN, find_template, own_template

BYTECODE = BUILT_IN / "__pycache__"
_compiled: dict[tuple[Any, ...], CodeType] = {}


class _Loader(BaseLoader):
    def __init__(self, files: Files) -> None:
        self.files = files

    def load(self, environment: Any, name: str, globals: Any = None) -> Template:
        source = find_template(self.files, name) if ".." not in name else None
        if source is None:
            raise TemplateNotFound(name, f"there is no template `templates/{name}`")
        key = (type(environment), environment.variant, name, source)
        if key not in _compiled:
            _compiled[key] = self._code(environment, name, source)
        return Template.from_code(environment, _compiled[key], globals or {})

    def _code(self, environment: Any, name: str, source: str) -> CodeType:
        """mlreport's own templates are compiled once, and kept beside its Python bytecode if that can be written."""
        cache = FileSystemBytecodeCache(str(BYTECODE))
        bucket = cache.get_bucket(environment, name, None, repr((program_digest(), environment.variant, source)))
        if bucket.code is None:
            bucket.code = environment.compile(environment.prepare(name, source), name, f"templates/{name}")
            if own_template(self.files, name) is None:
                with suppress(OSError):
                    BYTECODE.mkdir(exist_ok=True)
                    cache.set_bucket(bucket)
        return bucket.code


class Sandbox(ImmutableSandboxedEnvironment):
    variant: tuple[Any, ...] = ()  # all that `prepare` depends on, besides the template

    def __init__(self, files: Files, **settings: Any) -> None:
        settings |= {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True}
        super().__init__(loader=_Loader(files), undefined=StrictUndefined, **settings)

    def prepare(self, name: str, source: str) -> Any:
        """What to compile for a template: its source, or a syntax tree."""
        return source

    def getattr(self, obj: Any, attribute: str) -> Any:
        """On a dict, a dot always means a key: `curve.values` is the curve's values, not a method."""
        if not isinstance(obj, dict):
            return super().getattr(obj, attribute)
        if attribute in obj:
            return obj[attribute]
        return self.undefined(f"there is no `{attribute}` here\0{suggest(attribute, obj)}")


def as_fault(error: Exception, hint: str, file: str = "", line: int = 0) -> Fault:
    cause, _, better = (getattr(error, "message", None) or f"{type(error).__name__}: {error}").partition("\0")
    return Fault(cause, better or hint, file=file, line=line)


@contextmanager
def rendering(name: str) -> Iterator[None]:
    """Report whatever goes wrong in a template at its line."""
    try:
        yield
    except Fault:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        places = [(frame.filename, frame.lineno) for frame in frames if frame.filename.startswith("templates/")]
        if isinstance(error, TemplateSyntaxError):
            places.append((error.filename or "", error.lineno))
        file, line = places[-1] if places else (f"templates/{name}", 0)
        raise as_fault(error, "correct the template", file, line or 0) from None
