"""What a parsed clause is taken to mean, each reading with the trap that would misuse it."""

import pytest

from aura.knowledge.solve.solver import solve

ANSWERED = {
    "a participle with an amount": (
        "Ida has 24 jars. She packs them, putting 6 jars in each crate. How many crates does she"
        " fill?",
        "4",
    ),
    "a deed told after its outcome": (
        "Rob had 9 stamps left after giving 3 to Ida and 4 to Sol. How many did he have at first?",
        "16",
    ),
    "a purpose with the size of its groups": (
        "Ida had 50 buns to put in bags of 8. How many buns are in the bag that is not full?",
        "2",
    ),
    "what a deed earns": (
        "Rob earns $36 for working 4 hours. How much does he earn for working 7 hours?",
        "63",
    ),
    "a relative clause on a place": (
        "Ida sets 40 mugs on trays that hold 8 mugs each. How many trays does she need?",
        "5",
    ),
    "a counted subject with two verbs": (
        "Four cousins earned $48 and shared it equally. How much did each cousin get?",
        "12",
    ),
    "a noun that only the opening names": (
        "Ida was stringing beads. She had 30 and lost 4. How many does she have left?",
        "26",
    ),
    "a bare number takes the noun of its verb": (
        "Rob found 6 shells. He walked 2 miles and found 5. How many shells did he find?",
        "11",
    ),
    "a bare question after a price": (
        "Ida has 42 tokens. A yo-yo costs 6 tokens. How many can she buy?",
        "7",
    ),
    "one each for a whole list": (
        "There are 4 bowls with 3 pears and 2 plums in each. How many fruits are there?",
        "20",
    ),
    "a further lot after the contents of the first": (
        "Ida bakes 2 trays with 9 buns in each tray and 3 trays with 5 buns in each tray. How many"
        " buns does she bake?",
        "33",
    ),
    "so many to a row": (
        "A hall has 6 rows with 9 seats to a row. How many seats are there?",
        "54",
    ),
    "some of a counted whole": (
        "Rob traded some of his 30 cards. He has 21 cards now. How many did he trade?",
        "9",
    ),
    "a whole after out of": (
        "Ida spent $12 out of the $40 she earned. How much does she have left?",
        "28",
    ),
    "two periods with no comma": (
        "Rob reads 2 hours a day 5 days a week. How many hours does he read a week?",
        "10",
    ),
    "the change from a sum": (
        "Ida buys a kite for $7. How much change does she get from $10?",
        "3",
    ),
    "at least, of what is needed": (
        "There are 50 hikers. Each van holds 8 hikers. At least how many vans are needed?",
        "7",
    ),
    "our class is we": (
        "Our club sold 14 pies. Then we sold 9 more pies. How many pies did our club sell?",
        "23",
    ),
}

REFUSED = {
    "a purpose is not yet a deed": "Ida got paper to fold 9 hats. How many hats did she fold?",
    "a denied deed with an amount": (
        "Rob had 20 pens. He did not stop after losing 3 pens or so. How many pens does he have?"
    ),
    "either of two may be the doer": (
        "Ida had 9 bags. She saw Rob carrying 3 bags. How many bags did Ida carry?"
    ),
    "a bare number with two nouns to choose from": (
        "Ida likes stamps and coins. She has 30 and loses 4. How many coins does she have left?"
    ),
    "a bare question after two prices": (
        "Ida has $24. A pen costs $3. A pad costs $4. How many can she buy?"
    ),
    "each of them may take in the host": (
        "Rob hiked with 3 cousins. Each of them ate 2 figs. How many figs did they eat?"
    ),
    "some of a whole is not all of it": "Rob sold some of his 30 cards. How many did he sell?",
    "a price at which several are sold": "Ida sold 6 pies at $12. How much did she earn?",
    "a sort of cup is not every cup": "Ida has 9 cups. She buys 3 cups. How many red cups has she?",
    "a twin is not both twins": (
        "The twins picked 20 figs together. Rob picked 8 of them. How many did his twin eat?"
    ),
    "a school day is no fixed part of a week": (
        "Ida walks 2 miles each school day. How many miles does she walk in 3 weeks?"
    ),
}


@pytest.mark.parametrize(("text", "answer"), ANSWERED.values(), ids=ANSWERED)
def test_reads(text, answer):
    solution = solve(text)
    assert solution.answer == answer, solution.reason


@pytest.mark.parametrize("text", REFUSED.values(), ids=REFUSED)
def test_refuses(text):
    assert solve(text).answer is None
