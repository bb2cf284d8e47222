"""The one kernel that runs the others: it plays a list of instructions for each tile of rows.

An instruction is its length, its operation, and then its operands, all 64-bit integers.
"""

from enum import IntEnum

from aura.engine.kernel_source import Unit
from aura.engine.stages import LANES


class Op(IntEnum):
    SKIP = 0
    CALL = 1  # careful kernel, hopeful kernel or 0, their argument table
    PACK = 2  # to, from, the offset of each lane: lays a value out as a block reads it
    LOAD_FLOATS = 3  # to, from: one tile of a whole column, with infinities as NaN
    LOAD_INTEGERS = 4
    LOAD_FLAGS = 5
    STORE = 6  # to, from, width: one tile into a whole series


# `job` points at the instructions' address and length, and the rows in a tile.
_SOURCE = f"""
def kernel(job, first, stop):
    header = integers(job)
    code = integers(header[0])
    while first < stop:
        rows = min(header[2], stop - first)
        at = 0
        while at < header[1]:
            op = code[at + 1]
            to = floats(code[at + 2])
            source = code[at + 3]
            if op == {Op.CALL:d}:
                table = header[0] + 8 * (at + 4)
                done = call_kernel(source, table, 0, rows) if source else 0
                if 0 <= done < rows:
                    done = call_kernel(code[at + 2], table, done, rows)
                if done < 0:
                    return done
            elif op == {Op.PACK:d}:
                for t in range(0, rows * {LANES}, {LANES}):
                    for lane in range({LANES}):
                        to[t + lane] = floats(source)[code[at + 4 + lane] + t]
            elif op == {Op.LOAD_FLOATS:d}:
                for t in range(rows):
                    value = floats(source)[first + t]
                    to[t] = value if abs(value) < inf else nan
            elif op == {Op.LOAD_INTEGERS:d}:
                for t in range(rows):
                    to[t] = integers(source)[first + t]
            elif op == {Op.LOAD_FLAGS:d}:
                for t in range(rows):
                    to[t] = flags(source)[first + t]
            elif op == {Op.STORE:d}:
                width = code[at + 4]
                for t in range(rows * width):
                    to[first * width + t] = floats(source)[t]
            at += code[at]
        first += rows
    return stop
"""

DRIVER = Unit(_SOURCE, {}, {})
