"""Text as sentences of tagged words. Numbers and units are the kernel's readings."""

from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise

from msgspec.structs import replace

from aura.knowledge.frame.clitics import split_clitics
from aura.knowledge.frame.gaps import Span, hazard, unsupported
from aura.knowledge.frame.idioms.plain import plainly_put
from aura.knowledge.frame.idioms.telegrams import in_full
from aura.knowledge.frame.idioms.worksheets import as_plain_question, is_instruction
from aura.knowledge.frame.labels import LabelTagger
from aura.knowledge.frame.lexicon import Meaning, is_month, lexicon, meaning_of, name_features
from aura.knowledge.frame.senses import settled
from aura.knowledge.frame.words import Word, as_adjective, common_word, guessed, unit_word
from aura.knowledge.kernel.digits import Numeral
from aura.knowledge.kernel.numerals import is_minus_sign, match_numeral, may_open_numeral
from aura.knowledge.kernel.tokens import HYPHENS, Token, peek
from aura.knowledge.kernel.units import lookup_units, match_unit, unit_phrases
from aura.knowledge.packs.model import canonical_surface

_MEASURES = frozenset({"length", "area", "volume", "mass", "time", "money", "speed", "data"})

_COINS = frozenset({"unit:penny", "unit:nickel", "unit:dime", "unit:quarter_coin"})

_PLAIN_NOUN = frozenset({"noun", "singular", "plural", "is:common_noun"})

_DETERMINERS = ("definite", "indefinite", "each", "another")

_COUNTING_OFF = frozenset({"one", "another", "first", "second"})

_CROCKERY = frozenset({"plates", "dishes", "saucers", "forks", "spoons", "napkins", "mugs"})

_FAMILIAR = frozenset({"yard", "yards", "pound", "pounds", "foot", "feet", "cup", "cups"})


def read_sentences(tokens: list[Token]) -> list[list[Word]]:
    """The words of each sentence, without the marks that end them."""
    sentences = _Tagger(split_clitics(tokens)).sentences()
    told = in_full([words for words in sentences if not is_instruction(words)])
    return [settled(as_plain_question(plainly_put(words))) for words in told]


@lru_cache(maxsize=20_000)
def _plain_meaning(text: str) -> Meaning | None:
    """The senses of a word that can be no number, unit, name or month, and so needs no context."""
    is_word = text.isalpha() and text.islower() and not is_month(text)
    special = may_open_numeral(text) or text in unit_phrases().first_words
    meaning = meaning_of(text)
    return meaning if is_word and meaning.classes and not special else None


@lru_cache(maxsize=20_000)
def _may_be_a_phrase(first: str, second: str = "") -> bool:
    both = f"{first} {canonical_surface(second)}".strip()
    return lexicon().opens_phrase(both) or bool(lexicon().lookup_surface(both))


class _Tagger(LabelTagger):
    in_aside = False

    def sentences(self) -> list[list[Word]]:
        sentences = []
        while self.at < len(self.tokens):
            token = self.tokens[self.at]
            if (meaning := _plain_meaning(token.text)) and not self._opens_phrase():
                self.words.append(Word(token.text, (token.start, token.end), *meaning))
                self.at += 1
            elif token.text in (".", "?", "!", "(", ")") and self._may_end(token):
                self.at += 1
                if self.words and not self._is_abbreviation(token):
                    sentences.append(self.words)
                    self.words = []
            elif token.kind == "word" and self.lacks_stop():
                sentences.append(self.words)
                self.words = []
            elif self._joins_words(token):
                self._hyphen()
            else:
                found = token.kind == "digits" and (self.code() or self.clock_time())
                found = found or (not self.words and self.idle_interval())
                found = found or self._money() or self._phrase() or self._number()
                self.words += found or self._word()
        return [*sentences, self.words] if self.words else sentences

    def _may_end(self, mark: Token) -> bool:
        """Brackets part sentences when they hold a whole one, at the end of another."""
        if mark.text == "(":
            inside = self.lowers[self.at + 1 : self.at + 10]
            self.in_aside = ")" in inside and bool({"is", "are"} & set(inside[: inside.index(")")]))
        return mark.text not in "()" or self.in_aside

    def _is_abbreviation(self, dot: Token) -> bool:
        last, following = self.words[-1], peek(self.tokens, self.at)
        short_unit = last.unit and "symbol" in last.classes and following.text[:1].islower()
        titled = "title" in last.classes and "noun" not in last.classes
        return dot.text == "." and bool(titled or short_unit)

    def _hyphen(self) -> None:
        following = peek(self.tokens, self.at + 1)
        if following.kind == "digits" and self.words and "number" in self.words[-1].classes:
            span = (self.words[-1].span[0], following.end)
            raise hazard("inexact_amount", "this is a range", span)
        self.at += 1
        last = self.words[-1] if self.words else None
        if not last or last.has("number", "ordinal", "unit") or following.kind != "word":
            return
        ending = meaning_of(following.lower).classes
        if match_numeral(self.tokens, self.at) or match_unit(self.tokens, self.at):
            return
        if "noun" in ending and not ending & {"ing", "participle", "preposition"}:
            self.words[-1] = last if "noun" in last.classes else as_adjective(last)
            return
        # "Bite-sized" and "cut-outs" are single words, whatever their parts are.
        if "is:person" in meaning_of(last.text + following.lower).classes:
            span = (last.span[0], self.take(self.at + 1)[1])
            self.words[-1] = common_word(last.text + following.lower, span)
            return
        whole = guessed(Word(last.text + following.lower, last.span, frozenset(), ""))
        classes = whole.classes if "plural" in whole.classes else {"adjective", "noun", "singular"}
        span = (last.span[0], self.take(self.at + 1)[1])
        self.words[-1] = Word(whole.text, span, frozenset(classes), whole.lemma or whole.text)

    def _money(self) -> list[Word]:
        sign = self.tokens[self.at]
        units = lookup_units(sign.text) if sign.kind == "sign" or sign.lower == "rs" else ()
        digits = self.at + 1 + (sign.lower == "rs" and peek(self.tokens, self.at + 1).text == ".")
        numeral = units and units[0].dimension == "money" and match_numeral(self.tokens, digits)
        if not numeral:
            return []
        classes = frozenset({"number", "cardinal"})
        negative = self.at > 0 and is_minus_sign(self.tokens, self.at - 1)
        span = self.take(numeral.stop)
        self._check(numeral.hazards, -numeral.value if negative else numeral.value, span)
        return [Word(sign.text, span, classes, value=numeral.value, unit=units[0])]

    def _joins_words(self, token: Token) -> bool:
        """Whether this is a hyphen within a word, as the dash of "3:-4" is not."""
        inside = token.text in HYPHENS and token.joined and peek(self.tokens, self.at + 1).joined
        return inside and peek(self.tokens, self.at - 1).text != ":"

    @staticmethod
    def _check(hazards: tuple[str, ...], value: Fraction, span: Span) -> None:
        if hazards:
            raise hazard(hazards[0], "this number can be read in more than one way", span)
        if value < 0:
            raise unsupported("negative_number", "a number below zero", span)

    def _number(self) -> list[Word]:
        token, last = self.tokens[self.at], self.last
        numeral = match_numeral(self.tokens, self.at)
        if numeral is None:
            if token.kind == "digits":
                raise hazard("number_format", "an unreadable number", (token.start, token.end))
            return []
        if numeral.form == "ordinal":
            return self._ordinal(numeral)
        span = self.take(numeral.stop)
        describes = numeral.form == "multiplier" and self.following.kind == "word"
        if describes and last.has("indefinite", "number", "definite"):
            return [Word(token.lower, span, frozenset({"adjective"}), token.lower)]
        if token.lower == "half" and last.has("ordinal", "sequence"):
            return [Word("half", span, frozenset({"noun", "singular"}), "half")]
        if "quarter_coin" in numeral.hazards and self._is_among_coins():
            coin = next(unit for unit in lookup_units("quarter") if unit.id in _COINS)
            one = Word("1", span, frozenset({"number", "cardinal"}), value=Fraction(1))
            return [one, unit_word(coin, span, {"singular", "coin"})]
        self._check(() if self._is_clear(numeral) else numeral.hazards, numeral.value, span)
        text = token.lower if numeral.stop - numeral.start == 1 else str(numeral.value)
        if label := self.label(numeral, text, span):
            return [label]
        return [Word(text, span, self._number_classes(numeral, token), value=numeral.value)]

    def _is_clear(self, numeral: Numeral) -> bool:
        """Whether the words around a number that has just been read settle its hazards."""
        ahead = self.lowers[self.at : self.at + 2]
        if "quarter_coin" in numeral.hazards and self.following.lower in ("are", "were"):
            return True
        if numeral.hazards == ("part_of_code",):
            return any("is:ratio_noun" in word.classes for word in self.words)
        return numeral.form == "fraction" and ahead in (["as", "much"], ["as", "many"])

    def _number_classes(self, numeral: Numeral, token: Token) -> frozenset[str]:
        """ "1 1/2" counts unless it is of something, and "0.3" is a share if it is."""
        partitive = self.following.lower == "of"
        if numeral.form == "fraction" and numeral.value > 1 and not partitive:
            return frozenset({"number", "cardinal"})
        decimal = token.kind == "digits" and numeral.form == "cardinal" and numeral.value < 1
        return frozenset({"number", numeral.form, *(["fraction"] if decimal and partitive else [])})

    def _ordinal(self, numeral: Numeral) -> list[Word]:
        token, place = self.tokens[self.at], numeral.value
        if token.lower == "second" and self._is_duration(self.last):
            return []
        span = self.take(numeral.stop)
        if place > 2 and "indefinite" in self.last.classes and self._is_share(token):
            span = (self.words.pop().span[0], span[1])
            return [Word(token.lower, span, frozenset({"number", "fraction"}), value=1 / place)]
        lemma = "first" if place == 1 else f"#{place}"
        classes = {"ordinal", "interval"} if self.last.text == "every" else {"ordinal"}
        return [Word(token.lower, span, frozenset(classes), lemma)]

    def _is_share(self, ordinal: Token) -> bool:
        """ "A 3rd of them", and "a third flew off" if no first or second has been told of."""
        if self.following.lower == "of":
            return ordinal.kind == "digits"
        classes = meaning_of(self.following.lower).classes
        alone = not classes & {"noun", "adjective"} and classes & {"verb", "auxiliary"}
        return bool(alone) and _COUNTING_OFF.isdisjoint(self.lowers[: self.at])

    def _is_among_coins(self) -> bool:
        """Whether "a quarter" has just been read in a list of coins."""
        if self.lowers[self.at - 2 : self.at] not in (["a", "quarter"], ["one", "quarter"]):
            return False
        following = peek(self.tokens, self.at).lower
        if following in (",", "and"):
            return any(
                unit.id in _COINS
                for word in self.lowers[self.at + 1 : self.at + 4]
                for unit in lookup_units(word)
            )
        return following == "." and any("coin" in word.classes for word in self.words[-3:])

    def _is_duration(self, last: Word) -> bool:
        following = meaning_of(peek(self.tokens, self.at + 1).lower).classes
        return last.has("per", "number", "indefinite", "each") and "noun" not in following

    def _opens_phrase(self) -> bool:
        return self.lexicon.opens_phrase(self.lowers[self.at]) and _may_be_a_phrase(
            *self.lowers[self.at : self.at + 2]
        )

    def _phrase(self) -> list[Word]:
        """A fixed phrase such as "in all". Phrasal verbs stay apart, as their words can be."""
        if not self._opens_phrase():
            return []
        for length, senses in self.lexicon.match_phrases(self.lowers, self.at):
            separable = all(
                s.entry.pos == "verb"
                and s.entry.kind not in ("need", "hold")
                and "rid" not in s.entry.lemma
                for s in senses
            )
            if length == 1 or separable:
                continue
            stop = self.at + length
            text = " ".join(w for w in self.lowers[self.at : stop] if w not in HYPHENS)
            if self._fits(text, stop):
                word = common_word(text, self.take(stop))
                return [
                    replace(word, text=senses[0].entry.lemma)
                    if "standard_marker" in word.classes
                    else word
                ]
        return []

    def _fits(self, text: str, stop: int) -> bool:
        classes = meaning_of(text).classes
        following = meaning_of(peek(self.tokens, stop).lower).classes
        last = self.words[-1] if self.words else None
        if "bound" in classes and text.endswith("than"):
            after_amount = any("number" in w.classes for w in self.words[-2:])
            asked = any(w.text == "how" for w in self.words)
            digits = match_numeral(self.tokens, stop) or peek(self.tokens, stop).kind == "sign"
            return bool(digits) and not after_amount and not asked
        if "vague" in classes and text.endswith("of") and last and not text.startswith("a "):
            return not (
                last.has("number", "adjective", "ordinal", "more", *_DETERMINERS)
                or last.text == "many"
            )
        if text == "for each" and self.lowers[stop : stop + 1] in (["one"], ["of"]):
            return False
        if "bound" in classes:
            return "hedged" in classes or bool(match_numeral(self.tokens, stop))
        if text in ("full of", "filled with"):
            return bool(
                last and "is:container" in last.classes and not match_numeral(self.tokens, stop)
            )
        if text == "a couple" and peek(self.tokens, stop).kind == "clitic":
            return False
        if text == "a piece" and not self._is_after_amount():
            return False
        if text == "to start":
            return not (following & {"indefinite", "definite", "possessive", "ing"})
        if text == "in a row":
            return "rows" not in self.lowers
        if text == "used to":
            return bool(last and last.has("pronoun", "name")) and "verb" in following
        if classes & {"initial", "final", "total", "apiece", "sequel", "neutral"}:
            continues = peek(self.tokens, stop).lower in ("of", "as") or (
                text.endswith(("all", "first", "that", "this", "total"))
                and "noun" in following
                and name_features(peek(self.tokens, stop).lower) is None
            )
            return not continues and not (text == "one day" and last)
        return True

    def _is_after_amount(self) -> bool:
        return self.last.has("number", "noun") and any(
            "number" in w.classes for w in self.words[-3:]
        )

    def _word(self) -> list[Word]:
        token = self.tokens[self.at]
        if units := self._units():
            return units
        word = common_word(token.lower, self.take(self.at + 1))
        if token.kind == "clitic":
            return [replace(word, classes=frozenset({"clitic"}))]
        if token.kind != "word":
            return [word]
        repeats_name = (
            not word.classes
            and not token.lower.endswith("s")
            and (token.lower in self.ever_capitalised or name_features(token.lower) is not None)
        )
        repeats_name |= (
            is_month(token.lower)
            and bool(self.words)
            and self.words[-1].text in ("in", "and", "during")
        )
        if (token.text[:1].isupper() or repeats_name) and (named := self.name(token, word)):
            comma = [common_word(",", (token.start, token.start))]
            return [*comma, named] if self.lacks_comma() else [named]
        return [word if word.classes else guessed(word)]

    @cached_property
    def _cups_are_crockery(self) -> bool:
        """Whether the text has other things to eat or drink from, and nothing to measure out."""
        classes = set().union(*(meaning_of(word).classes for word in self.lowers))
        filled = any(a.startswith("cup") and b == "of" for a, b in pairwise(self.lowers))
        has_stuff = classes & {"is:food", "is:drink", "is:material"}
        return not (filled or has_stuff or _CROCKERY.isdisjoint(self.lowers))

    def _units(self) -> list[Word]:
        found = match_unit(self.tokens, self.at)
        if found is None or "auxiliary" in meaning_of(self.lowers[self.at]).classes:
            return []
        token = self.tokens[self.at]
        last = self.words[-1] if self.words else None
        counted = bool(last and (last.has("number", "per") or last.text in ("many", "/")))
        plain = meaning_of(token.lower).classes
        symbol = found.forms == {"symbol"}
        if symbol and (
            (not counted and len(token.text) < (2 if self.last.text in ("in", "of") else 3))
            or plain - {"noun", "singular", "plural", "is:common_noun"}
        ):
            return []
        if (
            token.text[0].isupper()
            and not counted
            and (last or name_features(token.lower) is not None)
        ):
            return []
        if token.lower in ("cup", "cups") and self._cups_are_crockery:
            return []
        coins = [unit for unit in found.units if unit.id in _COINS]
        unit = (coins or found.units)[0]
        if unit.dimension == "market" and unit.name in ("lot", "pip"):
            word = guessed(common_word(token.lower, self.take(found.stop)))
            return [replace(word, classes=word.classes | {"unit"}, lemma=unit.name)]
        everyday = (
            unit.base in ("dollar", "second", "month") or not plain or token.lower in _FAMILIAR
        )
        if unit.dimension not in _MEASURES or not (
            everyday or found.stop > self.at + 1 or symbol or not plain - _PLAIN_NOUN
        ):
            return []
        span = self.take(found.stop)
        if " per " in unit.name:
            top, bottom = (lookup_units(name)[0] for name in unit.name.split(" per "))
            per = common_word("per", span)
            return [unit_word(top, span, {"plural"}), per, unit_word(bottom, span, {"singular"})]
        number = (
            {"plural", "singular", "symbol"} if symbol else {"plural"} & found.forms or {"singular"}
        )
        return [unit_word(unit, span, {*number, *(["coin"] if coins else [])})]
