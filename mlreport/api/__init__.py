"""The Python API: arguments in, a result out. `mlreport/__init__.py` exports its public names."""
