"""Whether a question asks for the amount that dimensions give it, whatever its own words.

A rate and an amount that fits one side of it make one equation. The question may then call the
result what it likes, so long as it brings in no person, time, sort or deed that the story lacks.
"""

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import ANY, HAVE, Act, Description, Quantity, Tag, Thing
from aura.knowledge.frame.paraphrases import is_listed, same_deed
from aura.knowledge.solve.context import is_one_of_several, is_told
from aura.knowledge.solve.matching import ORDERING, among, details, is_planned, same_party
from aura.knowledge.solve.work import Work

_PRONOUNS = ("male", "female")
# Verbs that say next to nothing of what happens to their object.
_LIGHT = frozenset(
    {"need", "use", "take", "get", "make", "do", "go", "put", "set", "carry", "bring", "fill"}
    | {"complete", "cover", "travel", "see", "average", "turn", "call for", "last", "let", "reach"}
)
# Nouns that stand for the whole of what a story does: "how much will the trip cost?".
_UNDERTAKINGS = frozenset(
    {"trip", "journey", "job", "task", "work", "project", "bill", "order", "purchase", "total"}
)


def recalled(work: Work, found: list[Quantity]) -> Description:
    """The question, less each detail that holds of all these amounts or only sets their scene."""
    about = work.target.about
    stories = [[root.about for root in work.roots(amount)] for amount in found]
    told = [fact for story in stories for fact in story]

    def holds_of_all(thing: Thing) -> bool:
        return all(any(_names(fact, thing) for fact in story) for story in stories)

    def holds_of_none(thing: Thing) -> bool:
        return not any(_names(fact, thing) for fact in told) and not is_one_of_several(work, thing)

    owners = [
        owner
        for owner in about.owners
        if not (holds_of_all(owner) and _means_them_all(about, owner, told))
        and not (holds_of_none(owner) and _is_bystander(work, owner, told))
    ]
    tags = [
        tag
        for tag in about.tags
        if not (holds_of_all(tag.thing) and _has_same_role(tag, told))
        and not (holds_of_none(tag.thing) and _is_scenery(work, tag, told))
    ]
    sorts = {
        name
        for name in about.kind.modifiers - {"complete", "total"}
        if not (holds_of_all(Thing(name)) and "noun" in meaning_of(name).classes)
        and not _names_the_goods(about, name, told)
    }
    return replace(
        about,
        kind=replace(about.kind, modifiers=frozenset(sorts)),
        owners=about.owners if owners else frozenset(),
        tags=frozenset(tags),
    )


def without_others(work: Work, found: list[Quantity]) -> list[Quantity]:
    """Those of some totals that involve whom the question names, if the rest are another's."""
    asked = work.target.about.owners
    named = [
        total
        for total in found
        if any(_names(root.about, owner) for root in work.roots(total) for owner in asked)
    ]
    others = [total for total in found if total not in named]
    doers = _doers([total.about for total in others])
    if not named or not all(t.about.owners & doers and t.about.has("product") for t in others):
        return found
    if any(_names(root.about, doer) for t in named for root in work.roots(t) for doer in doers):
        return found
    for total in others:
        work.put_aside(total, "owner")
    return named


def ask_as(work: Work, asked: Description) -> None:
    """Put the question as it was recalled. Whom it names still matters to the later checks."""
    owners = frozenset(owner for owner in work.target.about.owners if is_told(work, owner))
    work.target.about = replace(asked, owners=asked.owners | owners)


def _names(fact: Description, thing: Thing) -> bool:
    if thing.is_a("verb"):
        deeds = [fact.act.name, *(verb.head for verb in fact.tagged("doing", "counted", "that"))]
        return any(same_deed(thing.head, deed) for deed in deeds)
    own = replace(thing, modifiers=thing.modifiers - {f"{owner.head}'s" for owner in fact.owners})
    return any(same_party(thing, t) for t in fact.things()) or same_party(own, fact.kind)


def _names_the_goods(about: Description, sort: str, told: list[Description]) -> bool:
    """The things that have a price may be named more fully by whoever would buy them."""
    priced = [fact.per[0] for fact in told if fact.per and fact.act.is_a("cost")]
    goods = [thing for thing in priced if thing.head == about.kind.head]
    unsorted = about.has("able") and "adjective" not in meaning_of(sort).classes
    return any(sort in each.modifiers or (unsorted and not each.modifiers) for each in goods)


def _means_them_all(about: Description, owner: Thing, told: list[Description]) -> bool:
    """ "The dog" is not all of 4 dogs, and Ida's rate is not Rob's."""
    if about.act.is_a("distance"):
        return not owner.is_a("person")
    counted = any(same_party(owner, t) for fact in told for t in (fact.kind, *fact.per))
    if counted:
        return about.has("plural") or about.has("subject")
    others = _doers(told) - {doer for doer in _doers(told) if among(about.owners, doer)}
    return not others or any(fact.has("sale") or fact.act.is_a("give") for fact in told)


def _doers(told: list[Description]) -> set[Thing]:
    """Those who have or do the amounts, rather than being what is counted."""
    counted = {thing.head for fact in told for thing in (fact.kind, *fact.per)}
    owners = {owner for fact in told for owner in fact.owners if owner.head not in counted}
    return {owner for owner in owners if owner.is_a("person", "animal", "vehicle")}


def _is_bystander(work: Work, owner: Thing, told: list[Description]) -> bool:
    """Whether somebody to whom the story gives no amount can only be the one who acts in it."""
    about = work.target.about
    if any(name.split()[0] in ("other", "another") for name in owner.modifiers):
        return False
    possessors = {name.removesuffix("'s") for name in owner.modifiers if name.endswith("'s")}
    doers = _doers(told)
    if owner.head in _UNDERTAKINGS and about.act.is_a("take", "cost", "need", "last"):
        is_theirs = possessors <= {doer.head for doer in doers} or not doers
        return is_theirs and not (about.kind.head == "money" and any(_is_kept(f) for f in told))
    if about.act.is_a("cost") and _is_what_was_shopped_for(work, owner):
        return True
    if about.act.is_a("distance") and not owner.is_a("person", "animal"):
        return _is_scenery(work, Tag("to", owner), told)
    if owner.head == "you":
        return all(doer.head == "you" or "you's" in doer.modifiers for doer in doers)
    if doers or not owner.is_a("person", "group", "place"):
        return all(_may_be(owner, doer) for doer in doers) and bool(doers)
    if about.act == HAVE and any(fact.owners for fact in told if not fact.per):
        return False
    people = _doers([quantity.about for quantity in work.frame.quantities])
    people |= {thing for thing, _ in work.frame.actors if thing.is_a("name", "kin")}
    alone = all(among(about.owners, person) for person in people)
    return alone and (is_told(work, owner) or (_is_modal(about) and about.act != HAVE))


def _is_what_was_shopped_for(work: Work, goods: Thing) -> bool:
    """The packs of one who "was buying socks" are the socks, as "the pizza bill" is the pizza's."""
    mentions = [q.about for q in work.frame.quantities if q.about.has("vague")]
    bought = any(m.has("progressive") and m.act.is_a("buy") and m.kind == goods for m in mentions)
    shared = any(m.has("evenly") and goods.head in details(m.kind) for m in mentions)
    return len(mentions) == 1 and (bought or shared)


def _is_kept(fact: Description) -> bool:
    return fact.act == HAVE and not fact.kind.is_a("person") and bool(_doers([fact]))


def _may_be(owner: Thing, doer: Thing) -> bool:
    """ "He" may be the magician, and Ida drives as far as her car goes."""
    if f"{owner.head}'s" in doer.modifiers:
        return doer.is_a("vehicle")
    for pronoun, noun in ((owner, doer), (doer, owner)):
        if pronoun.head in _PRONOUNS and noun.is_a("person"):
            return noun.is_a(pronoun.head) or not noun.is_a(*_PRONOUNS, "kin")
    return False


def _has_same_role(tag: Tag, told: list[Description]) -> bool:
    slots = {t.slot for fact in told for t in fact.tags if same_party(tag.thing, t.thing)}
    if tag.slot == "from":
        return bool(slots - {"to"})
    return tag.slot not in ORDERING and not (tag.slot == "to" and "from" in slots)


def _is_scenery(work: Work, tag: Tag, told: list[Description]) -> bool:
    """A purpose narrows nothing. A time, a person or the place of a past deed may."""
    about, thing = work.target.about, tag.thing
    if tag.slot in ("when", "unfilled", *ORDERING) or thing.is_a("person", "name", "animal"):
        return False
    if thing.head == "everything" or _is_what_was_shopped_for(work, thing):
        return True
    if details(thing) & {"other", "another", "last", "first"}:
        return False
    if thing.is_a("verb"):
        handles = meaning_of(thing.head).classes & {"move", "put", "create", "hold", "give"}
        return _is_modal(about) and (bool(handles) or thing.head in {*_LIGHT, "sit"})
    rivalled = any(t.slot == tag.slot and t.thing.head == thing.head for f in told for t in f.tags)
    if about.act.is_a("distance"):
        between_places = not any(owner.is_a("person", "animal") for owner in about.owners)
        told_place = is_told(work, replace(thing, modifiers=frozenset()))
        return between_places and told_place and _is_one_way(told)
    is_object = about.has("subject") and not about.has("passive") and tag.slot == "doing"
    if rivalled or is_object or tag.slot == "from" or about.kind.head == "money":
        return False
    takes = about.act.is_a("take") and not about.has("past")
    return ((is_planned(about) or takes) and about.act != HAVE) or _opens_story(work, thing)


def _opens_story(work: Work, thing: Thing) -> bool:
    """Whether a thing is named before the first number, and with no number after it."""
    numbers = [q for q in work.frame.quantities if q.value and not q.about.has("single")]
    named = any(thing.head == other.head for q in numbers for other in q.about.things())
    early = {noun for noun, at in work.frame.nouns if at < min(q.span[0] for q in numbers)}
    return not named and {thing.head, *(m for m in thing.modifiers if "'" not in m)} <= early


def _is_one_way(told: list[Description]) -> bool:
    return not any(fact.has("heading", "joint") or fact.kind.head == "lap" for fact in told)


def _is_modal(about: Description) -> bool:
    """Whether a question asks what can, must or will be, and not what was done."""
    return about.has("able", "future") or is_planned(about)


def deed_suits(work: Work, found: list[Quantity]) -> bool:
    """Whether the question's verb can tell of what is done with these totals."""
    about = work.target.about
    told = [root.about for amount in found for root in work.roots(amount)]
    done = [amount.about for amount in found]
    if about.act == ANY:
        return True
    if about.kind.head == "money":
        return all(_money_suits(about, total, told) for total in done)
    if about.act.is_a("attribute"):
        return all(_scale_suits(about, total) for total in done)
    return all(_suits(work, total, told) for total in done)


def _money_suits(about: Description, total: Description, told: list[Description]) -> bool:
    """Money goes one way. What the seller takes in is what the others pay."""
    asked, done = about.act, total.act
    is_theirs = not about.owners or any(among(about.owners, owner) for owner in total.owners)
    sold = any(fact.has("sale") or fact.act.is_a("sell") for fact in told)
    if asked.is_a("pay", "cost", "need"):
        if done.is_a("earn", "get"):
            hired = any(fact.act.is_a("pay", "hire") for fact in told)
            unowned = asked.is_a("cost") and not about.owners
            return (sold or hired) and (unowned or not is_theirs)
        return done.is_a("pay", "cost", "need", "rent", "use")
    if asked.name in ("take", "gain") or asked.is_a("earn", "get", "collect", "raise", "bring in"):
        return done.is_a("earn", "get", "collect") and (is_theirs or not total.owners)
    return not asked.is_a("hold", "credit") and is_theirs and same_deed(asked.name, done.name)


def _scale_suits(about: Description, total: Description) -> bool:
    """A route is as long as the way that is gone, and a load weighs what its parts do."""
    if about.act.is_a("distance"):
        return total.act.is_a("move") and not any(o.is_a("person") for o in about.owners)
    return about.act.is_a("length", "weight") and total.act.is_a("hold", about.act.name)


def _suits(work: Work, total: Description, told: list[Description]) -> bool:
    about = work.target.about
    asked, done = about.act, total.act
    mine = any(among(about.owners, owner) for owner in total.owners)
    if asked.opposes(done) or (done.is_a("cost") and not asked.is_a("need", "use", "pay", "hold")):
        return False
    if done.is_a("give") and about.owners and not mine:
        return asked.is_a("get", "hold", "eat", "drink", "need")  # asked of those who receive
    if done.is_a("get") and asked.is_a("give", "put", "need"):
        return not mine
    if asked == HAVE:
        return _are_there(about, total, told)
    deeds = [
        fact.act for fact in told if not fact.has("scope") and _sign(fact.act) in (0, _sign(done))
    ]
    if any(same_deed(asked.name, deed.name) for deed in deeds):
        return True
    if _sign(asked) * _sign(done) < 0:
        to_supply = about.has("goal") and asked.is_a("buy", "create", "get") and total.has("wish")
        return to_supply or (done.is_a("eat") and asked.is_a("get"))
    if done == HAVE and not _is_supposed(told):
        return _suits_a_stock(about) or _is_theme_of_story(work, asked, told)
    if _is_light(asked):
        return _light_verb_suits(about, total, told)
    plain = done == HAVE or _is_light(done) or done.is_a("attribute")
    if plain and _is_supposed(told) and (_is_modal(about) or total.has("scope")):
        return not asked.is_a("debit", "depart") or about.has("able", "goal") or not total.owners
    return not asked.is_a("debit", "depart") and _is_theme_of_story(work, asked, told)


def _is_supposed(told: list[Description]) -> bool:
    """Whether a total is of what could be, as that of seats or of the question's own count."""
    return any(
        fact.has("scope", "able", "capacity", "goal", "wish", "future")
        or fact.act.is_a("cost")
        or same_deed(fact.act.name, "carry")
        for fact in told
    )


def _suits_a_stock(about: Description) -> bool:
    """What there is can be seen, or be a task. It is not thereby used, wanted or asleep."""
    asked = about.act
    if about.has("subject") and not about.has("passive"):
        is_there = is_listed(asked.name, "dwelling") or asked.is_a("grow", "go", "attend")
        return is_there and not about.has("able")
    is_task = about.has("goal") and (asked.is_a("activity") or asked.name.startswith("go"))
    handled = about.has("able") and asked.is_a("make", "take", "get", "put", "carry", "use")
    arranged = about.has("passive") and (asked.is_a("put", "set") or asked.name == "use")
    return (
        asked.is_a("see")
        or is_task
        or handled
        or arranged
        or (not about.owners and _is_light(asked))
    )


def _is_light(act: Act) -> bool:
    phrasal = act.name.partition(" ")[0] in _LIGHT and not act.is_a("debit", "depart", "unknown")
    return act.name in _LIGHT or phrasal or act.is_a("need") or same_deed(act.name, "use")


def _are_there(about: Description, total: Description, told: list[Description]) -> bool:
    """What packs hold is in them, whatever is done with them. What is read is not thereby had."""
    done = total.act
    if not about.owners:
        return not (done.is_a("debit", "depart") and about.has("present") and total.has("past"))
    if not any(among(about.owners, owner) for owner in total.owners):
        if done.is_a("add"):
            return False  # what is added to a tank is not all that is in it
        rates = [fact for fact in told if fact.per or fact.exemplar]
        return not any(rate.act.is_a("gain", "debit", "depart") for rate in rates)
    return not (
        done.is_a("debit", "depart", "attribute", "see") or is_listed(done.name, "handling")
    )


def _light_verb_suits(about: Description, total: Description, told: list[Description]) -> bool:
    """What is gathered or made is not thereby used or needed, as what goes into it is."""
    asked, done = about.act, total.act
    made = any(
        fact.per and fact.act.is_a("create") and not fact.has("passive", "group") for fact in told
    )
    if made or (done.is_a("gain") and not done.is_a("get", "take")):
        return not asked.is_a("need", "use", "put") and (made or not asked.is_a("make"))
    return not done.is_a("attribute") or _is_modal(about) or total.kind.head == "length"


def _is_theme_of_story(work: Work, asked: Act, told: list[Description]) -> bool:
    """ "She was pressing flowers" says what the amounts that follow are about."""
    elsewhere = any(
        same_deed(asked.name, q.about.act.name)
        for q in work.facts
        if q.value is not None and q.about not in told
    )
    return not elsewhere and is_told(work, Thing(asked.name, classes=frozenset({"verb"})))


def _sign(act: Act) -> int:
    """Whether a deed brings its doer things or parts with them. To take or use says neither."""
    if act.is_a("take", "use", "need"):
        return 0
    return act.is_a("credit") - act.is_a("debit")
