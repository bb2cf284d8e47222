"""One price and what changes it: a discount, a tax, a rise or a fall; and the profit of a sale."""

from collections.abc import Iterator

from aura.knowledge.frame.model import ProblemFrame, Quantity
from aura.knowledge.frame.topics.sheet import Sheet, require
from aura.knowledge.frame.topics.terms import (
    Term,
    Terms,
    amounts_in,
    any_sense,
    any_word,
    clause_of,
    noun_run,
    only_recalls,
    sentences_of,
    span_of,
    story_and_question,
    term_at,
)

_CHANGES = ("discount", "tax", "rise", "fall")
_LINKS = ("a", "an", "for", "at", "on", "by", "in", "to", "from", "with", "and", "if", "it", "them")
_ASKING = (
    "how",
    "much",
    "what",
    "there",
    "that",
    "then",
    "later",
    "after",
    "before",
    "each",
    "per",
)


def read_price_change(terms: Terms) -> Iterator[ProblemFrame]:
    """A price, perhaps a count, and at most one change of each direction."""
    story, question = _plain_story(terms)
    changes = {a: kind for a in amounts_in(story) if (kind := _change_of(story, a))}
    others = [amount for amount in amounts_in(story) if amount not in changes]
    prices = [amount for amount in others if amount.unit]
    require(changes and len(prices) == 1 and not any_sense(terms, "profit"))
    lowering = [kind in ("discount", "fall") for kind in changes.values()]
    require(len(set(lowering)) == len(lowering))
    require(all(a.has("percent") for a in changes) or (len(changes) == len(others) == 1))
    sheet = Sheet("percentage", span_of(question))
    wanted, clause = _wanted(question, list(changes.values())), clause_of(story, prices[0])
    if any(term.has("each", "per") for term in question):
        require(len(others) == 1 and all(_is_each(story, a) for a in (*others, *changes)))
        given = sheet.stated(prices[0])
    else:
        given = _total(sheet, story, prices[0], others)
    require(len(others) == 1 or wanted != "start")
    before = [term.text for term in story[: story.index(prices[0])][-3:]]
    is_end = any_sense(clause, "changed_price") or "to" in before
    is_end |= any_word(clause, "on sale", "total", "in all", "altogether", "with")
    require(
        not any_word(question, "sale price", "discounted", "discounted price") or len(changes) == 1
    )
    if len(others) > 1:
        # With several things, "a shirt" is one of them.
        counted = {term.lemma for a in others for term in noun_run(story, story.index(a) + 1)}
        require(
            not any(
                t.has("indefinite")
                and term_at(terms, at + 1).lemma in counted
                and not term_at(terms, at - 1).unit
                for at, t in enumerate(terms)
            )
        )
    paid = any(term.has("buy", "pay", "sell") and term.has("past") for term in clause)
    if wanted == "start":
        require((is_end or paid) and not any_sense(clause, "list_price"))
    else:
        # What was "paid" for a thing on sale is already net of the discount.
        stated_first = story.index(prices[0]) < min(map(story.index, changes))
        listed = any_sense(clause, "list_price") or not (paid and any(lowering))
        require(listed and not is_end and (stated_first or len(clause) < len(story)))
    start = end = sheet.unknown(unit=prices[0].unit)
    for amount, lowers in zip(changes, lowering, strict=True):
        step = sheet.stated(amount)
        if amount.has("percent"):
            step = sheet.apply("product", end, step)
        end = sheet.undo("sum", end, step) if lowers else sheet.apply("sum", end, step)
    sheet.relate("sum", end if wanted == "start" else start, given)
    yield sheet.ask({"start": start, "end": end, "step": step}[wanted])


def read_percent_change(terms: Terms) -> Iterator[ProblemFrame]:
    """ "It rose from 50 to 60": the change, as a percentage of the start."""
    story, question = _plain_story(terms)
    amounts = amounts_in(story)
    require(len(amounts) == 2 and any_word(question, "percent", "percentage"))
    start, end = amounts
    require([story[story.index(amount) - 1].text for amount in amounts] == ["from", "to"])
    require(start.has("cardinal") and end.has("cardinal") and start.unit in (end.unit, None))
    ways = {kind for kind in ("rise", "fall") if any_sense(terms, kind)}
    require(len(ways) == 1 and any_sense(question, *ways))
    require(not any_sense(question, "changed_price") and not any_word(question, "final"))
    sheet = Sheet("percentage", span_of(question))
    first, last = sheet.stated(start), sheet.stated(end)
    step = sheet.undo("sum", *((last, first) if ways == {"rise"} else (first, last)))
    yield sheet.ask(sheet.percentage(step, first), "percent")


def read_profit(terms: Terms) -> Iterator[ProblemFrame]:
    """Goods are bought at one price, and all of them are sold at another."""
    story, question = _plain_story(terms)
    amounts = amounts_in(story)
    prices = [amount for amount in amounts if amount.unit]
    require(len(prices) == 2 and not any_sense(terms, *_CHANGES))
    bought, sold = (clause_of(story, price) for price in prices)
    require(any(t.has("buy") for t in bought) and not any(t.has("sell") for t in bought))
    require(any(t.has("sell") for t in sold) and len(amounts_in(sold)) == 1)
    counts = [amount for amount in amounts if amount not in prices]
    require(set(counts) <= set(bought) and not any(term.has("each", "per") for term in question))
    require(any_word(sold, "it", "them", "the") and any_sense(question, "profit"))
    require(not any_sense(story, "profit") and not (counts and any_word(question, "a", "an")))
    require(not any_word(question, "of"))
    require(counts or not any(_is_each(story, price) for price in prices))
    sheet = Sheet("profit", span_of(question))
    cost, revenue = (_total(sheet, story, price, [*counts, price]) for price in prices)
    loses = any_word(question, "loss")
    gap = sheet.undo("sum", *((cost, revenue) if loses else (revenue, cost)))
    if any_word(question, "percent", "percentage"):
        yield sheet.ask(sheet.percentage(gap, cost), "percent")
    else:
        yield sheet.ask(gap)


def _plain_story(terms: Terms) -> tuple[Terms, Terms]:
    """A story about one thing, which its first clause names. Every other word is of pricing."""
    story, question = story_and_question(terms)
    amounts = amounts_in(story)
    require(question and amounts and not amounts_in(question))
    require(
        not any_sense(terms, "caveat", "denial")
        and not any(t.has("vague", "bound") for t in terms if t.text != "much")
    )
    require(all(amounts_in(s) or set(s) & set(question) for s in sentences_of(terms)))
    require(len({term.text.removesuffix("'s") for term in terms if term.has("name")}) <= 1)
    opening = clause_of(story, amounts[0])
    require(
        not any(
            t.has("each", "per") and term_at(terms, at + 1).has("is:period")
            for at, t in enumerate(terms)
        )
    )
    things = [term for term in opening if term.is_noun or term.has("adjective")]
    require(not any(term.has("is:period") for term in things))
    words = [t for t in terms if not (t.has("number", "sign", "name") or t.sense("pricing", "ask"))]
    require(only_recalls(words, things, *_LINKS, *_ASKING))
    require(all(a.unit.dimension == "money" for a in amounts if a.unit) or any_word(story, "from"))
    return story, question


def _change_of(story: Terms, amount: Term) -> str:
    """The change that an amount is the size of: "20% off", "a tax of 5%", "falls by 10%"."""
    at = story.index(amount)
    before = at - 1
    while term_at(story, before).text in ("of", "by", "is", "was", "rate"):
        before -= 1
    for term in (term_at(story, at + 1), term_at(story, before)):
        if entry := term.sense(*_CHANGES):
            return entry.kind
    require(not amount.has("percent"))
    return ""


def _wanted(question: Terms, changes: list[str]) -> str:
    """Whether the question asks for the price at the start, at the end, or for the change."""
    require(not any_word(question, "percent", "percentage", "get", "one"))
    framed = [
        t
        for at, t in enumerate(question)
        if any_word(question[:at], "after", "with", "including", "before")
    ]
    named = [
        term.sense(*_CHANGES)
        for term in question
        if term not in framed and term.text != "discounted"
    ]
    steps = {entry.kind for entry in named if entry} | (
        {"discount"} if any(t.verb == "save" for t in question) else set()
    )
    if any_sense(question, "list_price") or any_word(question, "before"):
        require(not steps and len(changes) == 1)
        return "start"
    if steps:
        require(list(steps) == changes and not any(term.has("total") for term in question))
        return "step"
    framing = {entry.kind for term in framed if (entry := term.sense(*_CHANGES))}
    require(framing in (set(), set(changes)))
    says_end = (
        framing
        or any_sense(question, "changed_price")
        or any(t.has("pay", "total", "final") for t in question)
    )
    require(says_end)
    return "end"


def _is_each(story: Terms, price: Term) -> bool:
    clause = clause_of(story, price)
    following = term_at(story, story.index(price) + 1)
    return (
        following.has("indefinite") and not term_at(story, story.index(price) + 2).has("number")
    ) or any(t.has("each", "per", "apiece") for t in clause)


def _total(sheet: Sheet, story: Terms, price: Term, amounts: list[Term]) -> Quantity:
    """A price, times the one count if it is the price of each."""
    counts = [amount for amount in amounts if amount is not price]
    require(len(counts) <= 1 and all(count.has("cardinal") and not count.unit for count in counts))
    if not _is_each(story, price):
        # "3 pens at $2" are $2 each, and "3 pens for $2" are not; "pens cost $2" could be either.
        opener = story[story.index(price) - 1].text
        require(not counts or opener in ("for", "at"))
        if not counts or opener == "for":
            return sheet.stated(price)
    require(counts)
    # The price must be for one of what is counted, and not for a box of them.
    counted = {term.lemma for term in noun_run(story, story.index(counts[0]) + 1)[:1]}
    at = story.index(price)
    if term_at(story, at + 1).has("indefinite", "per"):
        require(term_at(story, at + 2).lemma in counted)
    require(not any_word(noun_run(story, story.index(counts[0]) + 1), "of"))
    return sheet.apply("product", sheet.stated(price), sheet.stated(counts[0]))
