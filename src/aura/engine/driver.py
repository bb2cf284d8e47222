"""The one kernel that runs the others: it plays a list of instructions for each tile of rows.

An instruction is its length, its operation, and then its operands, all 64-bit integers.
"""

from enum import IntEnum

from aura.engine.kernel_source import DROPPED, NOT_BEGUN, Unit
from aura.engine.stages import GROUP


class Op(IntEnum):
    SKIP = 0
    CALL = 1  # careful kernel, hopeful kernel or 0, two counts of tiles, their argument table
    PACK = 2  # to, and where each lane comes from: lays a value out as a group reads it
    LOAD_FLOATS = 3  # to, from: one tile of a whole column, with infinities as NaN
    LOAD_INTEGERS = 4
    LOAD_FLAGS = 5
    STORE = 6  # to, from, width: one tile into a whole series


# A hopeful kernel that keeps dropping its work waits for ever more tiles, up to this many. The
# counts in its instruction are the wait that is left, and the next one.
_LONGEST_WAIT = 63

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
                table, done = header[0] + 8 * (at + 6), {NOT_BEGUN}
                if code[at + 4]:
                    code[at + 4] -= 1
                elif source:
                    done = call_kernel(source, table, rows)
                    if done == {DROPPED}:
                        code[at + 4] = code[at + 5]
                        code[at + 5] = min(2 * code[at + 5] + 1, {_LONGEST_WAIT})
                    elif done == rows:
                        code[at + 5] = max(code[at + 5] - 1, 0)
                if done != rows and call_kernel(code[at + 2], table, rows) < 0:
                    return -1
            elif op == {Op.PACK:d}:
                packed, a, b = integers(code[at + 2]), integers(source), integers(code[at + 4])
                c, d = integers(code[at + 5]), integers(code[at + 6])
                for t in range(-{GROUP}, rows * {GROUP}, {GROUP}):
                    packed[t], packed[t + 1], packed[t + 2], packed[t + 3] = a[t], b[t], c[t], d[t]
            elif op == {Op.LOAD_FLOATS:d}:
                cold = False
                for t in range(rows):
                    value = floats(source)[first + t]
                    to[t] = value if abs(value) < inf else nan
                    cold |= not abs(value) < inf
                to[-1] = nan if cold else 0.0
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
