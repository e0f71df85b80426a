"""Data for a page's script, as compressed text that cannot end its element. unpack.js reads it."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def pack(values: Mapping[str, Any], columns: Mapping[str, ArrayLike]) -> str:
    """Pack the length of a JSON header, the header, and then each column of whole numbers.

    A column is stored less its least value, with all its lowest bytes first, then all the next
    ones, which compresses far better than number after number.
    """
    layout, planes = [], []
    for name, column in columns.items():
        numbers = np.asarray(column, dtype=np.int64)
        least = int(numbers.min(initial=0))
        width = (int((numbers - least).max(initial=0)).bit_length() + 7) // 8
        layout.append([name, len(numbers), least, width])
        planes += [((numbers - least) >> 8 * i).astype(np.uint8).tobytes() for i in range(width)]
    text = json.dumps([values, layout], ensure_ascii=False, separators=(",", ":"))
    header = text.encode(errors="replace")
    data = b"".join([len(header).to_bytes(4, "little"), header, *planes])
    return base64.b64encode(zlib.compress(data)).decode()
