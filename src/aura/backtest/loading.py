"""Strategies and studies from a project's records."""

from pathlib import Path

from msgspec import UNSET

from aura.backtest.study import Study, other_instruments
from aura.blueprints.reading import read_strategy, registered
from aura.blueprints.strategy import Strategy
from aura.blueprints.wiring import wire
from aura.documents.costs import Costs
from aura.documents.reports import Manifest
from aura.faults import refusal
from aura.market.bars import Instrument
from aura.market.store import load_instrument
from aura.nodes.strategies import STANDARD
from aura.nodes.vocabulary import vocabulary
from aura.project import Project
from aura.registry.blueprints import BLUEPRINTS
from aura.registry.store import is_file


def load_strategy(project: Project | None, argument: str) -> Strategy:
    """The strategy that an id, a prefix, a registered name or a file stands for."""
    nodes = vocabulary(project)

    find = registered(project, STANDARD)
    if is_file(argument):
        return read_strategy(Path(argument), nodes, find)
    return wire(
        find(argument) if argument in STANDARD else BLUEPRINTS.resolve(project, argument), nodes
    )


def load_study(
    project: Project,
    strategy: Strategy,
    instrument_name: str,
    window: tuple[int | None, int | None] = (None, None),
) -> Study:
    """A study on the project's bars and costs as they are now."""
    others = {name: load_instrument(project, name) for name in other_instruments(strategy)}
    return Study(strategy, load_instrument(project, instrument_name), window, others)


def study_of(project: Project, manifest: Manifest) -> Study:
    """The study that a record was made on, with the bars and costs of that time."""
    strategy_id, name, data_hash = manifest.strategy_id, manifest.instrument, manifest.data_hash
    if strategy_id is UNSET or name is UNSET or data_hash is UNSET:
        raise refusal("not_reproducible", "the record does not name its strategy and its data")
    strategy = wire(BLUEPRINTS.get(project, strategy_id), vocabulary(project))
    instrument = Instrument(
        name=name,
        bars=load_instrument(project, name, data_hash).bars,
        pip_size=manifest.pip_size or None,
        costs=Costs() if manifest.costs is UNSET else manifest.costs,
        synthetic=bool(manifest.synthetic),
    )
    others = {
        n: load_instrument(project, n, data) for n, data in (manifest.other_data or {}).items()
    }
    return Study(strategy, instrument, manifest.window, others)
