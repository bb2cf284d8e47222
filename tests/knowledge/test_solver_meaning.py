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
    "a comparison in apposition": (
        "Ida sold 12 pies on Friday, 4 more than on Monday. How many did she sell on Monday?",
        "8",
    ),
    "a list inside a relative clause": (
        "Ida put 5 pens in a box that had 9 pens and 4 pads. How many pens are in the box now?",
        "14",
    ),
    "the last of three is the third": (
        "The first jar holds 2 figs, the second holds 5 and the last holds 9. How many more figs"
        " does the third jar hold than the first?",
        "7",
    ),
    "a manner that sorts the deeds": (
        "Ida spelled 9 words correctly and 4 words incorrectly. How many did she spell correctly?",
        "9",
    ),
    "a number too large for the boxes": (
        "Ida had 3 boxes of 12 eggs. She used 7. How many eggs does she have left?",
        "29",
    ),
    "the rest is of the subject": (
        "Ida has 20 pens and 6 pads. 9 of the pens are red and the rest are blue. How many blue"
        " pens does she have?",
        "11",
    ),
    "a bill is what was spent": (
        "Ida bought 3 teas for $2 each and a bun for $4. What was her bill?",
        "10",
    ),
    "what one will have comes after now": (
        "If Ida buys 4 more pens, she will have 15. How many pens does she have now?",
        "11",
    ),
    "the same, with the condition last": (
        "Ida will have 15 pens if she buys 4 more. How many pens does she have now?",
        "11",
    ),
    "each, of a family": ("A family of 4 eats 3 eggs each. How many eggs do they eat?", "12"),
    "bills are money": ("Ida has 7 $10 bills and 3 $5 bills. How much money does she have?", "85"),
    "more, with no than, of the one asked about": (
        "Ida has 9 pens. Rob has 4 more. How many pens does Rob have?",
        "13",
    ),
    "so many of each priced thing": (
        "A pen costs $2 and a pad costs $3. Ida buys 4 of each. How much does she pay?",
        "20",
    ),
    "one of the named sharers": (
        "Ida shared 12 pens equally between Rob and Sol. How many did Rob get?",
        "6",
    ),
    "what one sets out and comes back with": (
        "Ida went to the store with $20 and came back with $6. How much did she spend?",
        "14",
    ),
    "a lot that is shared": (
        "A bag of 20 nuts is shared by 5 monkeys. How many nuts does each monkey get?",
        "4",
    ),
    "a factor that is asked for": (
        "Ida has 4 pens. Rob has 12 pens. How many times as many pens does Rob have as Ida?",
        "3",
    ),
    "two people's mothers": (
        "Rob's mom has 20 pies. Sol's mom has 9. How many more does Rob's mom have than Sol's mom?",
        "11",
    ),
    "a weak adjective that tells two counts apart": (
        "Rob has 20 full jars and 9 empty jars. How many more full jars than empty jars has he?",
        "11",
    ),
    "sorts of a measure": (
        "Rob drove 20 city miles and 9 highway miles. How many highway miles did he drive?",
        "9",
    ),
    "some of one kind, and then a bare number": (
        "Al had 30 figs and 9 nuts. He sold some figs and now has 18. How many figs did he sell?",
        "12",
    ),
    "their, after one subject": (
        "A cook is 20 years older than his son. The sum of their ages is 40. How old is the son?",
        "10",
    ),
    "a loss that is conceded": (
        "Ida has 15 pens although she lost 4. How many pens did she have at first?",
        "19",
    ),
}

REFUSED = {
    "a row of the counted things": (
        "A fair has 5 red tents, 4 blue tents and a row of green tents. How many tents are there?"
    ),
    "a pack of untold size": (
        "Rob had 30 cards. He bought a pack and gave away 10 cards. How many cards does he have?"
    ),
    "each of some friends": "Ida and her friends each ate 6 figs. How many figs did they eat?",
    "one jar of two": "Al has 2 jars of coins. One jar has 40 coins. How many coins does he have?",
    "all of us took one": "We had 36 buns. All 29 of us took one. How many were not taken?",
    "they come and go": "There were 20 crows. They flew off, and 3 landed. How many are there now?",
    "a possessor inside the question": (
        "Ida planted 40 seeds and 30 sprouted. Rob planted 25 and 20 sprouted. How many of Ida's"
        " seeds did not sprout?"
    ),
    "some of those already held": (
        "Ida has 15 pens. She got 4 of them from Rob. How many pens does she have in all?"
    ),
    "a deed that is avoided": "Ida had 15 pens. She avoided losing 4. How many does she have left?",
    "mornings are no weeks": (
        "Rob drums for 25 minutes in the morning and 35 minutes in the evening. How many hours does"
        " he drum in two weeks?"
    ),
    "the time of a cut is no length": (
        "Rob cut a board into 5 equal pieces in 10 minutes. How long was each piece?"
    ),
    "more, with no than, in a total": (
        "Ida has 9 pens. Rob has 4 more. How many pens do they have in all?"
    ),
    "a pause of some length in an aside": (
        "Ida rides 30 miles at 10 miles per hour. She rests for an hour. How long is the trip?"
    ),
    "a time ago that a rate runs for": (
        "A tree was 9 feet tall 3 years ago. It grows 2 feet a year. How tall was it last year?"
    ),
    "a state in a question of time": "A cat sleeps 16 hours a day. How many hours is it awake?",
    "a manner that the story lacks": (
        "Ida spelled 9 words on Monday and 6 on Friday. How many words did she spell correctly?"
    ),
    "home is not the fair": "9 boys and 6 girls walked to the fair. How many children walked home?",
    "a helper changes the pace": (
        "Ida picks 6 figs an hour. With help from Rob, she picks for 3 hours. How many are picked?"
    ),
    "a second worker with no pace": (
        "Ida paints 6 boards an hour. Rob paints too. How many boards are painted in 3 hours?"
    ),
    "saving for a thing is not buying it": (
        "Ida has $50. She is saving to buy 3 books. Each book costs $8. How much has she left?"
    ),
    "one price for two things": "A pen and a pad cost $8. How much do 3 pens cost?",
    "what is drawn from a deck is not the drawer's": (
        "Ida took 5 cards from a deck of 52. How many cards does Ida have left?"
    ),
    "a bill that is one of two payments": (
        "Ida paid a bill of $30. She also spent $5 on a taxi. What was the bill?"
    ),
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
    "a question that lost its first word": "Rob runs 4 laps. many laps will Rob run on Monday ?",
    "a rate that holds on some days": (
        "Ida runs 3 miles a day when it is sunny. How many miles does she run in 5 days?"
    ),
    "a deed that has lost its subject": (
        "A shop has 96 maps. 28 are sold. are thrown away. How many maps are left?"
    ),
    "others need not be all the rest": (
        "A tub had 70 pegs. 24 are on the line and others are lost. How many are still in the tub?"
    ),
    "the end of a time that is not the last": (
        "Ida had 31 figs. During lunch she got 12 more. After lunch she ate 20. "
        "How many did she have at the end of lunch?"
    ),
    "two counts that keep in step": (
        "A gear turns 3 times while a wheel turns 8. "
        "How many times has the wheel turned when the gear has turned 27 times?"
    ),
    "two counts that keep in step, told before the question": (
        "Rob eats 2 figs when Ida eats 3. Rob ate 10 figs. How many figs did Ida eat?"
    ),
    "a gain with a condition": "Ida gets $5 if she wins. She has $10. How much does she have now?",
    "a second thing with no size": (
        "Rob has a rope of 20 feet and a chain. How many feet does he have in all?"
    ),
    "a ride with no fare": (
        "Ida had $20. She bought a pen for $3 and took a taxi. How much does she have left?"
    ),
    "all of them together are not one of them": (
        "Ida bought 3 hats at $9 each and a coat that cost twice as much as all the hats together. "
        "How much did she spend?"
    ),
    "a payment on someone's behalf": (
        "Rob got 3 fillings at $110 each. His insurance paid $275. How much did he have to pay?"
    ),
    "what is traded in is not bought": (
        "A game costs $60. Rob trades in 4 old games for $7 each. How much does he pay?"
    ),
}


@pytest.mark.parametrize(("text", "answer"), ANSWERED.values(), ids=ANSWERED)
def test_reads(text, answer):
    solution = solve(text)
    assert solution.answer == answer, solution.reason


@pytest.mark.parametrize("text", REFUSED.values(), ids=REFUSED)
def test_refuses(text):
    assert solve(text).answer is None
