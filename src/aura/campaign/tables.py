"""The bulky parts of a result: NumPy structured arrays, named by the hash of their bytes."""

import io
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aura.canonical import digest
from aura.documents.stages.base import TableId

Table = NDArray[Any]


class Tables:
    """The tables of one result, gathered while it is worked out."""

    def __init__(self) -> None:
        self._tables: dict[TableId, Table] = {}

    def add(self, columns: Mapping[str, ArrayLike] | Table) -> TableId:
        """Keep columns of equal length as a table, and return its id."""
        names = columns.keys() if isinstance(columns, Mapping) else columns.dtype.names or ()
        arrays = {name: np.asarray(columns[name]) for name in names}
        layout = [(name, array.dtype.newbyteorder("<")) for name, array in arrays.items()]
        table = np.empty(len(next(iter(arrays.values()))), layout)
        for name, array in arrays.items():
            # Processors differ in the bits of the NaN that they produce.
            is_float = array.dtype.kind == "f"
            table[name] = np.where(np.isnan(array), np.nan, array) if is_float else array
        table_id = digest(*file_parts(table))
        self._tables[table_id] = table
        return table_id

    def __getitem__(self, table_id: TableId) -> Table:
        return self._tables[table_id]

    def __iter__(self) -> Iterator[TableId]:
        return iter(self._tables)


def file_parts(table: Table) -> tuple[bytes, memoryview]:
    """The header and the body of a table's .npy file."""
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, np.lib.format.header_data_from_array_1_0(table))
    return header.getvalue(), table.view(np.uint8).data
