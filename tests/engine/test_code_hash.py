import sys
from types import ModuleType

import pytest

from aura.engine.hashing import code_hash
from aura.faults import Refusal

NODE = """
import functools, helper
from aura.nodes.api import node
{}
@node
def own(x: float) -> float:
    return x * {}
"""


@pytest.fixture
def hashed(monkeypatch):
    def hashed(preamble, expression, value):
        helper = ModuleType("helper")
        helper.K = value
        monkeypatch.setitem(sys.modules, "helper", helper)
        names = {"__name__": "mine"}
        exec(NODE.format(preamble.replace("VALUE", str(value)), expression), names)
        return code_hash([names["own"]])

    return hashed


@pytest.mark.parametrize(
    ("preamble", "expression"),
    [
        ("class C: pass\nc = C()\nc.k = VALUE", "c.k"),
        ("class C:\n def f(self): return VALUE\nc = C()", "c.f()"),
        ("class C:\n def f(self): return VALUE\nf = C().f", "f()"),
        ("class C:\n @property\n def k(self): return VALUE\nc = C()", "c.k"),
        ("class C:\n @staticmethod\n def f(): return VALUE", "C.f()"),
        ("f = functools.partial(lambda a: a, VALUE)", "f()"),
        ("@functools.cache\ndef f(): return VALUE", "f()"),
        ("import fractions\nk = fractions.Fraction(1, VALUE)", "k"),
        ("import decimal\nk = decimal.Decimal(VALUE)", "float(k)"),
        ("lags = range(VALUE)", "sum(lags)"),
        ("", "getattr(helper, 'K')"),
    ],
)
def test_an_edit_changes_the_hash_however_it_is_reached(hashed, preamble, expression):
    first, again, edited = (hashed(preamble, expression, value) for value in (2, 2, 7))
    assert first == again != edited


def test_an_import_that_would_hide_an_edit_is_refused(hashed):
    with pytest.raises(Refusal, match="imports helper as it runs"):
        hashed("def f():\n import helper\n return helper.K", "f()", 2)
