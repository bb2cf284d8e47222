"""The most that Aura takes of market data."""

from aura.limits import Limit

NAME_LENGTH = Limit("characters in an instrument's name", 100)
BARS = Limit("bars in an instrument", 500_000_000)
BAR_DAYS = Limit("days in one bar", 3_660)
COLUMNS = Limit("columns in a data file", 2_000)
LINE_BYTES = Limit("bytes in a line of a data file", 1 << 20)
ARCHIVE_MEMBERS = Limit("files in an archive", 20_000)
UNPACKED_BYTES = Limit("bytes unpacked from an archive", 32 << 30)
UNPACKED_RATIO = Limit("times that an archive may grow when unpacked", 200)
WORKBOOK_BYTES = Limit("bytes unpacked from a workbook", 1 << 30)
SHEET_CELLS = Limit("cells from a sheet's corner to its last row and column", 30_000_000)
PIPED_BYTES = Limit("bytes read from a pipe", 1 << 30)
