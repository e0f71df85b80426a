"""On PYTHONPATH, this starts a process as if the `train` extra were not installed.

Scoring must work without it, and importing it takes spaCy several times as long as the rest.
"""

import sys
from types import ModuleType


class NoTorch:
    def find_spec(self, name, path, target=None):
        if name == "torch":
            raise ModuleNotFoundError("No module named 'torch'", name=name)


sys.meta_path.insert(0, NoTorch())
# spaCy loads this module's factory in every process, by its entry point.
stand_in = sys.modules["spacy_transformers.pipeline_component"] = ModuleType("pipeline_component")
stand_in.make_transformer = None
