"""The rates that hang on an amount: its price, its speed, and how often it comes."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.grammar.syntax import Adjunct, Phrase
from aura.knowledge.frame.meaning.mentions import Mentions
from aura.knowledge.frame.meaning.themes import (
    is_price,
)
from aura.knowledge.frame.model import (
    EARN,
    HAVE,
    SPEND,
    Description,
    Quantity,
    Tag,
    Thing,
    attribute,
)
from aura.knowledge.frame.paraphrases import is_listed

# With a price, these are ways to buy.
_ACQUIRING = ("choose", "select", "hire", "book", "lease", "rent")


class Rates(Mentions):
    """Relates a rate in a prepositional phrase to the theme of its clause."""

    def _price(self, phrase: Phrase, goods: Quantity) -> None:
        about = goods.about
        unit_rates = [
            thing
            for thing in about.per
            if thing.head == about.kind.head
            or ((goods.value is None or thing.measured) and thing.head != "time")
        ]
        earns = self.discourse.verbs["earn"] or self.discourse.verbs["make"]
        sells = about.act.is_a("sell") or bool(earns and is_listed(about.act.name, "job"))
        price_list = (
            sells
            and about.has("present")
            and about.has("vague", "single")
            and not about.has("anaphoric", "some")
        )
        if "apiece" in phrase.marks or unit_rates or about.has("distributed") or price_list:
            goods.about = replace(
                about, per=tuple(t for t in about.per if t not in unit_rates)
            ).unmarked("distributed")
            per = unit_rates[0] if unit_rates and goods.value is None else about.kind
            if unit_rates and unit_rates[0].measured:
                per = replace(
                    unit_rates[0], stuff=about.kind.stuff if about.kind.measured else about.kind
                )
            price = Description(
                self.discourse.kind(phrase),
                attribute("cost"),
                per=(per,),
                marks=frozenset({"sale"} if sells else ()),
            )
            rate = self.amount(phrase, price)
            self.discourse.note_kind(about.kind)
            is_offer = about.has("passive") or not about.has("past", "some", "gapped")
            is_offer |= price_list
            if not goods.about.has("vague") and not price_list:
                if per.head == about.kind.head or not per.measured:
                    self.relate("rate", phrase.span, rate=rate, count=goods)
            elif is_offer and goods in self.frame.quantities:
                self.frame.quantities.remove(goods)
            return
        lets = about.act.is_a("rent", "lease") and (about.tagged("to") or about.act.way)
        declined = about.act.is_a("choose", "select") and "not" in self.discourse.lemmas
        if lets or declined or not about.act.is_a("sell", "buy", "gain", "hold", *_ACQUIRING):
            raise unsupported("price", "it is unclear who pays this", phrase.span)
        tags = about.tags | {Tag("for", about.kind)}
        exemplar = about.kind if about.has("single") else None
        paid = replace(
            about,
            kind=self.discourse.kind(phrase),
            act=EARN if sells else SPEND,
            tags=tags,
            exemplar=exemplar,
        )
        if about.act == HAVE:
            paid = replace(paid, act=attribute("cost"))
        if about.has("list_end"):
            self.amount(
                phrase, replace(paid, tags=about.tags, exemplar=None, marks=frozenset({"total"}))
            )
            return
        money = self.amount(
            phrase,
            paid.unmarked("single", "vague", "anaphoric", "part", "known", "some").marked(
                *phrase.marks & {"total"}
            ),
        )
        self.relate("pairing", phrase.span, first=goods, second=money)
        self.discourse.note_kind(about.kind)

    def _unit_price(self, phrase: Phrase, outlay: Quantity) -> None:
        """In "spent $30 on pens at $2 a pen", the "a pen" belongs to the $2."""
        about = outlay.about
        goods = about.per or ("apiece" in phrase.marks and tuple(about.tagged("place", "for")))
        if not goods or len(goods) > 1 or goods[0].head == "time" or not about.act.is_a("pay"):
            raise unsupported("price", "it is unclear what this is the price of", phrase.span)
        outlay.about = replace(about, per=())
        self.amount(phrase, Description(self.discourse.kind(phrase), attribute("cost"), per=goods))

    def _speed(self, phrase: Phrase, fact: Quantity) -> None:
        """In "5 hours at 9 miles per hour", the "per hour" belongs to the miles."""
        about = fact.about
        rate = self.amount(phrase, replace(about, kind=self.discourse.kind(phrase)))
        fact.about = replace(about, per=())
        if about.kind.head == about.per[0].head and fact.role == "fact":
            self.relate("rate", phrase.span, rate=rate, count=fact)

    def _frequency(self, phrase: Phrase, fact: Quantity) -> None:
        """ "3 miles twice a week" is 3 miles an occasion, and 2 occasions a week."""
        about, occasion = fact.about, Thing("occasion")
        periods = tuple(thing for thing in about.per if thing.head == "time")
        count = self.amount(phrase, replace(about, kind=occasion, per=periods))
        fact.about = replace(about, per=(*(t for t in about.per if t not in periods), occasion))
        self.relate("rate", phrase.span, rate=fact, count=count)

    def _ratio_rate(self, phrase: Phrase, fact: Quantity) -> None:
        """ "2 eggs for every 3 cups" holds at any size, and is no amount of either."""
        if phrase.number is None:
            raise unsupported("rate", "a rate with no plain count", phrase.span)
        kind = self.discourse.kind(phrase)
        count = self.stated(
            phrase.number, Description(kind, fact.about.act, marks=frozenset({"notional"})), phrase
        )
        fact.about = fact.about.marked("notional")
        self.relate("pairing", phrase.span, first=fact, second=count)


def is_bartered(adjunct: Adjunct, goods: Quantity) -> bool:
    """A doll that is bought "for 8 tickets" is paid for with them."""
    head = adjunct.phrase.head
    tokens = head and head.lemma in ("ticket", "token", "point", "coin", "credit", "star")
    acquired = goods.about.act.is_a("buy", "sell", "get") and goods.about.kind.head != "money"
    return adjunct.preposition == "for" and bool(tokens) and acquired


def is_unit_price(adjunct: Adjunct, total: Quantity) -> bool:
    """The "at $3 each" of "the cost of 6 pens at $3 each"."""
    return (
        is_price(adjunct) and "apiece" in adjunct.phrase.marks and total.about.kind.head == "money"
    )
