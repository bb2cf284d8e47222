"""Running nodes over plain lists."""

import numpy as np

from aura.engine.evaluate import evaluate
from aura.engine.expression import Source, Stream


def run(expression, *columns, **options):
    """`expression` of one stream for each column: an array for each output, NaN where cold."""
    times = np.arange(len(columns[0]))
    sources = {Source("bars", at): (times, np.asarray(c, float)) for at, c in enumerate(columns)}
    made = expression(*map(Stream, sources))
    several = isinstance(made, tuple | list)
    outputs = []
    for rows, values in evaluate(list(made) if several else [made], sources, **options):
        outputs.append(np.full(len(times), np.nan))
        outputs[-1][rows] = values
    return outputs if several else outputs[0]


def listed(expression, *columns):
    """As `run`, but as lists, with None where cold."""
    outputs = np.array(run(expression, *columns))
    return np.where(np.isnan(outputs), None, outputs).tolist()
