"""`aura packs`: list, show, verify and build the sealed packs."""

from collections import Counter
from typing import Annotated

import msgspec
import typer

from aura.cli.output import JsonFlag, new_app, print_json, print_table
from aura.faults import Refusal, unknown
from aura.knowledge.packs.loader import check_packs, load_pack, pack_names
from aura.knowledge.packs.model import Pack

app = new_app("Inspect, verify and build the sealed packs of facts.", "aura packs list")

Names = Annotated[list[str] | None, typer.Argument(help="Packs; all of them if none is named.")]


def _summary(pack: Pack) -> dict[str, object]:
    return {**msgspec.structs.asdict(pack.manifest), "digest": pack.digest}


@app.command("list", epilog="Example: aura packs list")
def list_packs(json: JsonFlag = False) -> None:
    """List the packs, each verified as it is read."""
    packs = [load_pack(name) for name in pack_names()]
    if json:
        print_json({"packs": [_summary(pack) for pack in packs]})
        return
    print_table(
        ["pack", "entries", "digest", "categories"],
        [(p.name, len(p.entries), p.digest[:12], ", ".join(p.manifest.categories)) for p in packs],
    )


@app.command(epilog="Example: aura packs show en_units_v1 hours")
def show(
    name: Annotated[str, typer.Argument(help="A pack.")],
    term: Annotated[str | None, typer.Argument(help="A word, entry id or kind to show.")] = None,
    json: JsonFlag = False,
) -> None:
    """Show what a pack holds, or its entries for one term."""
    pack = load_pack(name)
    entries = pack.entries
    if term is not None:
        by_surface = {sense.entry.id for sense in pack.lookup_surface(term)}
        entries = tuple(e for e in entries if e.id in by_surface or term in (e.id, e.kind))
        if not entries:
            raise Refusal(unknown("term", term, (e.lemma for e in pack.entries), where=name))
    if json:
        lexicon = [{**msgspec.to_builtins(e), "gloss": pack.lookup_gloss(e.id)} for e in entries]
        print_json({**_summary(pack), "lexicon": lexicon})
    elif term is not None:
        print_table(
            ["entry", "value", "hazards", "scope"],
            [
                (e.id, e.value or None, ", ".join(e.hazards) or None, pack.lookup_gloss(e.id))
                for e in entries
            ],
        )
    else:
        manifest = pack.manifest
        print(f"{name}: {manifest.description}")
        print(f"digest       content:{pack.digest}")
        print(f"determinism  {manifest.determinism_class}")
        print(f"authorship   {manifest.authorship}")
        print(f"built with   {', '.join(manifest.built_with) or '-'}")
        print(f"categories   {', '.join(manifest.categories)}\n")
        print_table(["kind", "entries"], sorted(Counter(e.kind for e in entries).items()))


@app.command(epilog="Example: aura packs verify")
def verify(names: Names = None, json: JsonFlag = False) -> None:
    """Check every file of each pack against its seal."""
    chosen = names or pack_names()
    faults = list(check_packs(*chosen))
    if json:
        print_json({"ok": not faults, "packs": chosen, "faults": faults})
    if faults:
        raise Refusal(*faults)
    if not json:
        print("\n".join(f"{name}: sealed" for name in chosen))


@app.command(epilog="Example: aura packs build en_units_v1")
def build(
    names: Names = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; fail if a rebuild gives other bytes.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Compile packs from their sources, offline."""
    from aura.knowledge.packs.builder import build_pack, check_rebuild

    chosen = names or pack_names()
    if check and (faults := [fault for name in chosen for fault in check_rebuild(name)]):
        raise Refusal(*faults)
    states = {name: "rebuilt" if not check and build_pack(name) else "unchanged" for name in chosen}
    if json:
        print_json({"packs": states})
    else:
        print("\n".join(f"{name}: {state}" for name, state in states.items()))
