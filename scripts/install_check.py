"""Install Aura outside the checkout, from a wheel and from a git URL, and run each demo."""

import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def run(*command: object) -> str:
            words = list(map(str, command))
            return subprocess.run(
                words, cwd=folder, check=True, stdout=subprocess.PIPE, text=True
            ).stdout

        run(sys.executable, "-m", "venv", "env")
        pip, aura = folder / "env/bin/pip", folder / "env/bin/aura"
        run(pip, "wheel", "--quiet", "--no-deps", CHECKOUT)
        sources = {"wheel": next(folder.glob("*.whl")), "git": f"git+{CHECKOUT.as_uri()}"}
        for name, source in sources.items():
            run(pip, "install", "--quiet", source)
            verdicts = run(aura, "demo", name)
            run(aura, "packs", "verify")
            if not (
                "PASSED" in verdicts
                and "REJECTED" in verdicts
                and any(folder.glob(f"{name}/**/*.html"))
            ):
                raise SystemExit(
                    f"from {name}, the demo gave no verdicts or no report:\n{verdicts}"
                )
            run(pip, "uninstall", "--quiet", "--yes", "aura-quant")
            print(f"from {name}: the demo ran and wrote its report")


if __name__ == "__main__":
    main()
