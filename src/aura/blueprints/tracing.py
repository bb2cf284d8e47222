"""From an expression to the nodes, wires and feeds of a blueprint."""

import itertools
import re
from collections.abc import Hashable, Iterable

from msgspec.structs import replace

from aura.blueprints import limits
from aura.blueprints.strategy import needs_zone
from aura.documents.blueprint import INPUTS, TRADED, Node
from aura.documents.feeds import Feed
from aura.documents.parameters import ParamKind, Scalar
from aura.engine.contract import NodeType
from aura.engine.expression import Call, Derived, Knob, Source, Stream
from aura.faults import refusal


class Trace:
    """Collects and names all that some streams depend on.

    A node takes the name of the parameter that sets it, where that says more than its own
    parameter's name: `sma(close, fast)` is `fast`. Any other takes its type's, as in `cross_above`.
    """

    def __init__(self, zone: str, reserved: Iterable[str]) -> None:
        self.feeds: dict[str, Feed] = {}
        self.nodes: dict[str, Node] = {}
        self.types: dict[str, NodeType] = {}
        self.wires: dict[str, str | float] = {}
        self.kinds: dict[str, set[ParamKind]] = {}  # of the node parameters that each knob sets
        self._zone = zone
        self._taken = {TRADED, INPUTS, *reserved}
        self._names: dict[Call, str] = {}
        self._twins: dict[Hashable, str] = {}
        self._feed_names = {Feed(): TRADED}

    def source(self, stream: Stream) -> str:
        """How a wire reads the stream."""
        origin = stream.origin
        if isinstance(origin, Source):
            return self._feed_field(origin)
        pending = [origin]  # not recursion: a long chain of nodes is a fair strategy
        while pending:
            inputs = [s.origin for s in pending[-1].inputs.values()]
            new = [call for call in inputs if isinstance(call, Call) and call not in self._names]
            if new:
                pending += reversed(new)
            elif (call := pending.pop()) not in self._names:
                self._names[call] = self._add(call)
        return f"{self._names[origin]}.{origin.node.outputs[stream.output].name}"

    def record(self, call: Call) -> None:
        """Add a node with no output, under the name reserved for it."""
        self._taken.discard(call.name)
        self._add(call)

    def _add(self, call: Call) -> str:
        sources = {port: self.source(stream) for port, stream in call.inputs.items()}
        params: dict[str, Scalar | str] = {}
        for param in call.node.params:
            binding = call.params[param.name]
            if isinstance(binding, Derived):
                problem = "a blueprint cannot hold a derived parameter; use it in a @composite"
                raise refusal("bad_strategy", problem, where=f"{call.node.name}.{param.name}")
            params[param.name] = binding.name if isinstance(binding, Knob) else binding
            if isinstance(binding, Knob):
                self.kinds.setdefault(binding.name, set()).add(param.kind)
        # Two equal literals stay two nodes, since each can be set by its own path.
        shared = all(isinstance(value, str) for value in params.values())
        twin = (call.node, call.name, *sources.values(), *params.values()) if shared else call
        if twin not in self._twins:
            name = self._twins[twin] = self._free(call.name or _name_for(call))
            self.nodes[name], self.types[name] = Node(call.node.name, params=params), call.node
            self.wires |= {f"{name}.{port}": source for port, source in sources.items()}
            limits.NODES.check(len(self.nodes))
        return self._twins[twin]

    def _feed_field(self, source: Source) -> str:
        match source.column:
            case (Feed() as feed, str(field)):
                if feed.zone == self._zone or not needs_zone(feed, field):
                    feed = replace(feed, zone="")
            case _:
                raise refusal("bad_strategy", "a strategy reads only bars and feed(...)")
        if feed not in self._feed_names:
            words = (feed.instrument or TRADED, feed.bar, feed.zone.rpartition("/")[2])
            name = re.sub(r"\W|^(?=\d)", "_", "_".join(filter(None, words)).lower())
            self._feed_names[feed] = self._free(name)
            self.feeds[self._feed_names[feed]] = feed
        return f"{self._feed_names[feed]}.{field}"

    def _free(self, wish: str) -> str:
        numbered = (f"{wish}_{count}" for count in itertools.count(2))
        name = next(n for n in itertools.chain([wish], numbered) if n not in self._taken)
        self._taken.add(name)
        return name


def _name_for(call: Call) -> str:
    knobs = {param: knob.name for param, knob in call.params.items() if isinstance(knob, Knob)}
    if len(knobs) == 1 and not knobs.keys() & knobs.values():
        return next(iter(knobs.values()))
    return re.sub(r"(?<=.)(?=[A-Z])", "_", call.node.name).lower()
