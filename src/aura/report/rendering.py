"""From a page's model to its bytes: one file, with its scripts, styles and data inside."""

import hashlib
from base64 import b64encode
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from aura.campaign.wording import params_text
from aura.canonical import encode
from aura.documents.reports import METRICS
from aura.faults import refusal
from aura.report.model import Page
from aura.report.sheets import figure, period

_HERE = Path(__file__).parent
_SCRIPTS = ("core", "tables", "map", "charts", "candles", "main")


def render(page: Page, stamp: str) -> bytes:
    """The page's policy lets its own two scripts run, and lets nothing be fetched."""
    own = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    scripts = [_plotly(), f'"use strict";\n{own}'.encode()]
    hashes = [b64encode(hashlib.sha256(script).digest()).decode() for script in scripts]
    template = _environment().get_template("page.html")
    body = template.render(page=page, stamp=stamp, hashes=hashes, css=Markup(_asset("report.css")))
    # Jinja would copy the chart library several times over, so the scripts are added here.
    tags = [part for script in scripts for part in (b"\n<script>", script, b"</script>")]
    return b"".join([body.encode(), *tags, b"\n</body>\n</html>\n"])


def _asset(name: str) -> str:
    return (_HERE / "assets" / name).read_text("utf-8")


def _plotly() -> bytes:
    """plotly.js, from the installed package, which is not imported."""
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise refusal("no_plotly", "a report needs plotly", fix="Install it: pip install plotly")
    return (Path(spec.origin).parent / "package_data" / "plotly.min.js").read_bytes()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        optimized=False,  # each template is rendered too few times to repay it
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["METRICS"] = METRICS
    environment.filters |= {
        "embedded": _embedded,
        "figure": figure,
        "params": params_text,
        "period": period,
    }
    return environment


def _embedded(value: object) -> Markup:
    """JSON for a script element, which no text inside it can close."""
    return Markup(encode(value).replace(b"<", rb"\u003c").decode())
