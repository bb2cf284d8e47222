"""The limits on documents."""

from aura.limits import Limit

DOCUMENT_BYTES = Limit("bytes in a document", 16 * 2**20)
NESTING = Limit("levels of nesting in a document", 100)
FAULTS = Limit("faults reported for one document", 200)
NAME_LENGTH = Limit("characters in a name", 200)

STAGES = Limit("stages in a pipeline or rung", 64)
PREDICATES = Limit("predicates in a gate", 64)
RUNGS = Limit("rungs in a ladder", 8)
FOLDS = Limit("folds in a walk-forward", 1_000)
BARS = Limit("bars in a fold", 1_000_000_000)
RESAMPLES = Limit("resamples", 1_000_000)
BLOCK_LENGTH = Limit("trades in a bootstrap block", 1_000_000)

STRATEGIES = Limit("strategies in a campaign", 1_000)
INSTRUMENTS = Limit("instruments in a campaign", 10_000)
WINDOWS = Limit("windows in a campaign", 1_000)
CELLS = Limit("cells (strategies x instruments x windows) in a campaign", 100_000)
AXES = Limit("axes in a grid", 32)
AXIS_VALUES = Limit("values on an axis", 1_000_000)
GRID_POINTS = Limit("points in a grid", 10_000_000)
