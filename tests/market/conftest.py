import pytest

from aura.documents.layout import time_text
from aura.faults import Refusal
from aura.market.importing import read_files
from aura.market.reading.choices import Choices


def with_minutes(time_ms):
    text = time_text(time_ms)
    return text if " " in text else f"{text} 00:00"


class Reader:
    """Reads text or bytes as a file: `read(text, tz="UTC")`, or `read.rows(...)` and so on."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *contents, **choices):
        paths = [self.folder / f"{name}.csv" for name in "abcdef"[: len(contents)]]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_files(paths, Choices(**choices))

    def rows(self, *contents, **choices):
        bars = self(*contents, **choices).bars
        columns = (bars.open, bars.high, bars.low, bars.close, bars.volume)
        return list(
            zip(map(with_minutes, bars.time_ms), *(c.tolist() for c in columns), strict=True)
        )

    def times(self, *contents, **choices):
        return [row[0] for row in self.rows(*contents, **choices)]

    def repairs(self, *contents, **choices):
        return {repair.kind: repair.lines for repair in self(*contents, **choices).repairs}

    def refusal(self, *contents, **choices):
        with pytest.raises(Refusal) as refused:
            self(*contents, **choices)
        return str(refused.value)


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)
