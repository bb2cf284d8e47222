"""What a worksheet puts around a question, and the questions that it puts as statements."""

from msgspec.structs import replace

from aura.knowledge.frame.words import Word, common_word


def is_instruction(words: list[Word]) -> bool:
    """ "Show your work" and "Explain how you know" say nothing about any amount."""
    return words[0].has("instruction") and all(
        word.has("instruction", "schoolwork") for word in words
    )


def as_plain_question(words: list[Word]) -> list[Word]:
    """A sentence in which the question word comes first, if it asks for an amount at all."""
    if any(word.text == "_" for word in words):
        words = _with_blank_asked(words)
    at = next((at for at, word in enumerate(words) if word.has("wh")), 0)
    if not at:
        return words
    if _leads_in(words[:at]):
        return words[at:]
    return _with_question_word_first(words, at)


def _leads_in(words: list[Word]) -> bool:
    """ "Can you tell me", "Help Ida find out" and "Write an equation to show"."""
    opens = words[0].has("instruction", "auxiliary") or words[0].text == "help"
    plain = ("instruction", "schoolwork", "name", "pronoun", "command", "report", "title", "do")
    rest = all(word.has(*plain) or word.text in ("can", "help", "out") for word in words)
    return opens and rest


def _with_blank_asked(words: list[Word]) -> list[Word]:
    """ "She has ___ pens" is "she has how many pens", and "the cost is ___" "... is what"."""
    start = next(at for at, word in enumerate(words) if word.text == "_")
    rest = [word for word in words[start:] if word.text != "_"]
    asks = ("how", "many") if rest else ("what",)
    return [*words[:start], *(common_word(text, words[start].span) for text in asks), *rest]


def _with_question_word_first(words: list[Word], at: int) -> list[Word]:
    """ "It lasts how many days?" is "how many days it lasts?"."""
    lead, verb = words[:at], words[at - 1]
    start = max((n + 1 for n, word in enumerate(lead) if word.text == ","), default=0)
    if any(word.has("conjunction") for word in lead[start:]) or at - start < 2:
        return words
    if not verb.has("verb", "be") or verb.has("report", "order", "ing"):
        return words
    end = at + 1
    if words[at].text == "how":
        end += 1
        while end < len(words) and words[end].has("noun", "adjective", "more", "less"):
            end += 1
    if words[at].text == "what":
        if not verb.has("be") or end < len(words):
            return words
        asked, told = [words[at], verb], lead[start:-1]
    elif any(
        w.has("verb", "auxiliary") and not w.has("left", "noun") for w in words[end : end + 2]
    ):
        return words  # "he wonders how many he has"
    elif end < len(words) and words[end].has("pronoun", "name", "definite", "existential"):
        return words
    else:
        asked, told = words[at:end], lead[start:]
    opening = (lead[start].span[0],) * 2
    return [*lead[:start], replace(asked[0], span=opening), *asked[1:], *told, *words[end:]]
