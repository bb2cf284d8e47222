"""One position in shares: its fills, its stop and target, and the money that is put at risk."""

from typing import NamedTuple

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.comparisons import SCALAR
from aura.knowledge.frame.meaning.premises import Schema, asked_in, lemma_of, with_inner_clauses
from aura.knowledge.frame.meaning.references import is_somebody
from aura.knowledge.frame.meaning.themes import is_money
from aura.knowledge.frame.model import MONEY, Act, Description, Thing
from aura.knowledge.frame.words import Word

SHARES = Thing("share")
_FILLS = {"buy": "buy", "enter": "entry", "sell": "sell", "short": "short", "cover": "buy"}
_FILLS |= dict.fromkeys(("close", "exit", "stop"), "exit")
_LEVELS = {"entry": "entry", "stop": "stop", "target": "target", "exit": "exit"}
_NAMED = _LEVELS | {"account": "account", "commission": "fee", "fee": "fee"}
_BY_VERB = {"risk": "budget", "have": "account"}
_SIDES = {"below": "long", "above": "short"}
_SIZING = ("buy", "short", "take", "trade")
_SCENERY = frozenset(
    {
        "share",
        "stock",
        "trade",
        "price",
        "cost",
        "position",
        "money",
        "dollar",
        "trader",
        "borrow",
        "whole",
    }
    | {"profit", "loss", "gain", "net", "size", "side", "reward to risk", "average", "total"}
)
_VERBS = frozenset(
    {
        *_FILLS,
        *_BY_VERB,
        *_SIZING,
        "be",
        "do",
        "make",
        "lose",
        "gain",
        "spend",
        "hold",
        "own",
        "want",
        "put",
        "set",
    }
)
_LINKS = frozenset({"at", "of", "with", "in", "on", "per", "for", "to", "below", "above", "from"})
_PLAIN = frozenset(
    {
        "and",
        "if",
        ",",
        "then",
        "later",
        "how",
        "what",
        "many",
        "much",
        "away",
        "out",
        "back",
        "all",
        "each",
        "'s",
    }
    | {
        "can",
        "should",
        "will",
        "in total",
        "altogether",
        "a total of",
        "the",
        "a",
        "an",
        "this",
        "other",
        "another",
        "remaining",
        "willing",
        "more",
    }
)


class _Slot(NamedTuple):
    """An amount of the text, and the part that it plays."""

    role: str
    amount: Phrase


class Trades(Schema):
    """Suits a story only if each amount has a part in one position, and no word could add another.

    The amounts of one fill share their `order`. The parts are "size"; the prices "buy", "sell",
    "short", "entry", "exit", "stop" and "target"; "stop distance"; "account"; "budget", which is
    money or a share of the account; and "fee". The frame is marked "long" or "short" if a word
    other than a fill's says which it is.
    """

    doers: frozenset[Thing] = frozenset()

    @staticmethod
    def suits(clauses: list[Clause], lemmas: set[str]) -> bool:
        if lemmas.isdisjoint(("share", "stop")):
            return False
        questions = [clause for clause in clauses if "question" in clause.marks]
        slots = [_slots(clause) for clause in clauses]
        roles = {slot.role for found in slots for slot in found or ()}
        priced = not roles.isdisjoint(("buy", "sell", "short", "entry", "stop", "stop distance"))
        asks = len(questions) == 1 and bool(_wanted(questions[0]))
        return priced and asks and None not in slots

    def statement(self, clause: Clause) -> bool:
        self._record(clause)
        return True

    def _record(self, clause: Clause) -> None:
        words, slots = self.words_of(clause), _slots(clause) or []
        for word in words:
            if not _is_of_the_trade(word):
                raise unsupported("trade", "this may change the position", word.span)
        if not (slots or "question" in clause.marks):
            raise unsupported("trade", "this may change the position", clause.span)
        for phrase in clause.phrases():
            if not _has_a_part(phrase, clause, slots):
                raise unsupported("trade", "this may change the position", phrase.span)
        if clause.subject and "equation" not in clause.marks and not _name_of(clause.subject):
            self.doers |= self.reader.discourse.entities(clause.subject)
        self.frame.marks |= {_SIDES[word.text] for word in words if word.text in _SIDES}
        self.reader.order += 1
        each_side = any(word.lemma == "side" for word in words)
        for role, amount in slots:
            number = amount.number or amount.factor
            assert number
            kind = SCALAR.kind if amount.factor else self.reader.discourse.kind(amount)
            about = Description(SHARES if role == "size" else kind, Act(role))
            self.reader.stated(number, about.marked(*["each_side"] * each_side), amount)
        self.account_for(clause)

    def question(self, clause: Clause) -> bool:
        asked, wanted = asked_in(clause), _wanted(clause)
        assert asked
        self._record(clause)
        if wanted == "size" and clause.verb:
            self.frame.marks |= {{"buy": "long", "short": "short"}.get(clause.verb.verb, "")} - {""}
        kind = {"size": SHARES, "reward to risk": Thing("factor")}.get(wanted, MONEY)
        self.ask(Description(kind, Act(wanted)), clause, asked)
        return True

    def relate(self) -> None:
        target = self.frame.target
        assert target
        named = {
            thing
            for thing, _ in self.reader.discourse.mentions
            if thing.is_a("name") and thing.head not in _NAMED
        }
        if len(self.doers | named) > 1:
            raise unsupported("trade", "there may be more than one position", target.span)
        self.reader.relate("trade", target.span, asked=target).parts = tuple(self.counted())


def _is_of_the_trade(word: Word) -> bool:
    known = word.lemma in _SCENERY or word.lemma in _NAMED or word.verb in _VERBS
    somebody = word.has("pronoun", "possessive", "given_name", "number")
    return known or somebody or word.text in _LINKS or word.text in _PLAIN


def _has_a_part(phrase: Phrase, clause: Clause, slots: list[_Slot]) -> bool:
    """Whether a phrase is an amount, a name for one, the trader, or the position itself."""
    amounts = [slot.amount for slot in slots]
    named = phrase in amounts or phrase.of in amounts or phrase.size in amounts
    if (
        named
        or phrase.members
        or phrase.pronoun
        or phrase is clause.subject
        or "asked" in phrase.marks
    ):
        return True
    lemma, name = lemma_of(phrase), _name_of(phrase)
    if name:
        roles = {slot.role for slot in slots}
        return name in roles or name == "account" or (name == "entry" and "stop distance" in roles)
    if lemma == "share" and "each" in phrase.marks:
        return bool(slots) or _wanted(clause) == "average price"
    if phrase.marks & {"other", "indefinite"} and lemma != "trade":
        return False
    if lemma == "dollar":
        return "question" in clause.marks and phrase.plural  # "in dollars"
    return lemma in ("trade", "side") or (lemma == "share" and phrase.plural) or is_somebody(phrase)


def _name_of(phrase: Phrase | None) -> str:
    """The part that a noun phrase names: "my stop", "the entry price"."""
    words = [*phrase.modifiers, phrase.head] if phrase and phrase.head else []
    names = [_NAMED[word.lemma] for word in words if word.lemma in _NAMED]
    return names[0] if len(names) == 1 else ""


def _slots(clause: Clause) -> list[_Slot] | None:
    """The part of each amount of a clause; None if one has none."""
    amounts = [p for p in clause.phrases() if (p.number or p.factor) and "asked" not in p.marks]
    slots = [
        _Slot(role, amount)
        for inner in with_inner_clauses(clause)
        for amount in amounts
        if (role := _role(amount, inner))
    ]
    unsure = any(inner.marks & {"negated", "hedged"} for inner in with_inner_clauses(clause))
    plain = not any(amount.standard or amount.direction < 0 for amount in amounts)
    found = {slot.amount: slot for slot in reversed(slots)}
    return (
        [found[a] for a in amounts] if plain and not unsure and len(found) == len(amounts) else None
    )


def _role(amount: Phrase, clause: Clause) -> str:
    verb = clause.verb.verb if clause.verb else ""
    if amount.factor:
        of_account = amount.of is None or _name_of(amount.of) == "account"
        is_share = amount.factor.has("percent") and of_account and amount in clause.objects
        return "budget" if verb == "risk" and is_share else ""
    if not is_money(amount):
        counts = lemma_of(amount) == "share" or not (amount.head or amount.of)
        sized = verb in ("buy", "sell", "short", "cover", "hold", "own", "have")
        return "size" if counts and sized and amount in clause.objects else ""
    for holder in clause.phrases():
        if amount in (holder.of, holder.size) and _name_of(holder):
            return _checked_fee(_name_of(holder), clause)
    if amount in clause.objects:
        return _role_of_object(amount, clause, verb)
    return _role_of_price(amount, clause, verb)


def _checked_fee(role: str, clause: Clause) -> str:
    """A fee must be one that was paid, for "I pay a $5 commission" may be so for each order."""
    spent = bool(clause.verb and clause.verb.verb == "spend")
    each_side = any(lemma_of(adjunct.phrase) == "side" for adjunct in clause.adjuncts)
    paid = (spent and ("past" in clause.marks or each_side)) or "total" in clause.marks
    rated = any(lemma_of(a.phrase) not in ("side", "fee", "commission") for a in clause.adjuncts)
    rated |= "apiece" in clause.marks.union(*(phrase.marks for phrase in clause.objects))
    return role if role != "fee" or (paid and not rated) else ""


def _role_of_object(amount: Phrase, clause: Clause, verb: str) -> str:
    spent_on = [_name_of(a.phrase) for a in clause.adjuncts if a.preposition == "in"]
    if verb == "lose" and (clause.link == "to" or "wish" in clause.marks):
        return "budget"
    if verb == "spend":
        return _checked_fee("fee", clause) if spent_on == ["fee"] else ""
    if verb != "be":
        return (
            _BY_VERB.get(verb, "")
            if "apiece" not in amount.marks and not _is_per_share(clause)
            else ""
        )
    role = _checked_fee(_name_of(clause.subject), clause)
    offsets = [a.phrase for a in clause.adjuncts if a.preposition in ("below", "above", "from")]
    if offsets or clause.particles:
        from_entry = all(_name_of(level) == "entry" and not level.size for level in offsets)
        return "stop distance" if role == "stop" and from_entry else ""
    return role


def _is_per_share(clause: Clause) -> bool:
    return any(lemma_of(a.phrase) == "share" for a in clause.adjuncts if a.preposition == "per")


def _role_of_price(amount: Phrase, clause: Clause, verb: str) -> str:
    """The price after "at" is that of the level just named, or else that of the verb's fill."""
    links = [a.preposition for a in clause.adjuncts if a.phrase is amount]
    if clause.subject and any(a.phrase is amount for a in clause.subject.adjuncts):
        return "account" if lemma_of(clause.subject) == "trader" else ""
    if links == ["for"] and ("apiece" in amount.marks or _is_per_share(clause)):
        links = ["at"]
    if links != ["at"] or "total" in amount.marks:
        return ""
    told = [clause.subject, *clause.objects, *(adjunct.phrase for adjunct in clause.adjuncts)]
    before = max(
        (p for p in told if p and p.span < amount.span), key=lambda p: p.span, default=None
    )
    if _name_of(before) in _LEVELS:
        return _name_of(before)
    unrealised = verb in ("sell", "cover", "close", "exit") and clause.marks & {"wish", "able"}
    done = not unrealised and (verb != "stop" or "out" in clause.particles)
    return _FILLS.get(verb, "") if done else ""


def _wanted(clause: Clause) -> str:
    """ "Profit", "loss", "size", "risk", "average price" or "reward to risk"; else ""."""
    asked, verb = asked_in(clause), clause.verb.verb if clause.verb else ""
    if asked is None or asked.comparative or asked.scale or clause.tails:
        return ""
    if "equation" in clause.marks and (named := clause.subject):
        noun, rated = lemma_of(named), _is_per_share(clause)
        if noun == "cost" and "average" in named.marks:
            return "average price"
        if "average" in named.marks or rated or named.clause:
            return ""
        return {"gain": "profit", "size": "size"}.get(noun) or (
            noun if noun in ("profit", "loss", "reward to risk", "risk") else ""
        )
    if lemma_of(asked) == "share":
        return "size" if verb in _SIZING and clause.marks & {"able", "goal"} else ""
    if lemma_of(asked) not in ("", "money", "profit") or _is_per_share(clause):
        return ""
    return {"make": "profit", "gain": "profit", "lose": "loss", "risk": "risk"}.get(verb, "")
