"""Problems written for these tests: one or more for each construction, and traps."""

from fractions import Fraction

import pytest

from aura.knowledge.solve.solver import solve

ANSWERED = {
    "a second share of an unstated whole": (
        "Rob had a sum of money. He spent 1/2 of it in May, 1/3 of it in June, and $10 in July. "
        "He still had $20 left. How much money did he have at first?",
        "180",
    ),
    "ledger forwards": (
        "Ida has 14 plums. She eats 3 and buys 8 more. How many plums does she have now?",
        "19",
    ),
    "ledger backwards": (
        "Ida had some plums. She gave 6 to Rob. Now she has 9. How many did she have at first?",
        "15",
    ),
    "taken from one's own store": (
        "Ida took 4 dollars from her wallet. Now she has 7 dollars in her wallet. "
        "How much money was originally in there?",
        "11",
    ),
    "ledger for the event": (
        "There were 31 gulls on a pier. Some flew away. Now there are 12 gulls. "
        "How many gulls flew away?",
        "19",
    ),
    "transfer seen by the receiver": (
        "Ida has 9 plums. Rob has 4 plums. Ida gives Rob 2 plums. How many does Rob have now?",
        "6",
    ),
    "comparison reversed": (
        "Ida has 20 plums. She has 6 more plums than Rob. How many plums does Rob have?",
        "14",
    ),
    "nested comparison": (
        "Rob has 3 fewer than twice as many kites as Ida. Ida has 8 kites. "
        "How many kites do they have together?",
        "21",
    ),
    "simultaneous": (
        "Ida has three times as many kites as Rob. Together they have 48 kites. "
        "How many kites does Ida have?",
        "36",
    ),
    "difference": (
        "Ida ran 11 miles on Monday and 4 miles on Friday. "
        "How many more miles did she run on Monday than on Friday?",
        "7",
    ),
    "percentage more": (
        "Rob sold 80 tickets. Ida sold 15% more tickets than Rob. How many tickets did Ida sell?",
        "92",
    ),
    "shares and the rest": (
        "A pond has 60 fish. A quarter of them are red, 20 are blue and the rest are grey. "
        "How many grey fish are in the pond?",
        "25",
    ),
    "share of a remainder": (
        "Rob has $90. He spends $30 on a lamp and then spends a third of what is left on a rug. "
        "How much money does he have left?",
        "40",
    ),
    "asked share": (
        "A choir has 40 singers. 10 of them are tenors. What percentage of the singers are tenors?",
        "25",
    ),
    "complement": (
        "There are 30 cups on a shelf. 12 of them are chipped. How many cups are not chipped?",
        "18",
    ),
    "containers": (
        "Ida buys 4 crates of 15 pears. She eats 7 pears. How many pears does she have left?",
        "53",
    ),
    "prices": (
        "Rob buys 3 mugs for $4 each and a kettle for $19.50. How much does he spend?",
        "63/2",
    ),
    "unknown price": (
        "Rob bought 2 mugs for $4 each and 5 plates. He spent $38 in total. "
        "How much did each plate cost?",
        "6",
    ),
    "change": (
        "Ida buys 2 pens for $3 each. She pays with a $10 bill. How much change does she get?",
        "4",
    ),
    "chain of rates": (
        "Rob earns $11 per hour. He works 6 hours a day, 4 days a week. "
        "How much does he earn in 3 weeks?",
        "792",
    ),
    "sample rate": (
        "Ida can fold 18 towels in 6 minutes. How many towels can she fold in 2 hours?",
        "360",
    ),
    "route": ("Rob walked 14 miles at 4 miles per hour. How many hours did he walk?", "7/2"),
    "rounding up": ("A van holds 8 people. There are 35 people. How many vans are needed?", "5"),
    "rounding down": ("Ida has $23. A scarf costs $5. How many scarves can she buy?", "4"),
    "sharing": (
        "Ida has 56 beads. She shares them equally among 7 friends. How many does each friend get?",
        "8",
    ),
    "shortfall": (
        "Rob needs 50 bricks. He already has 18 bricks. How many more does he need?",
        "32",
    ),
    "ages": (
        "Ida is 4 years older than Rob. Rob is 9 years old. How old will Ida be in 5 years?",
        "18",
    ),
    "ratio": (
        "The ratio of cats to dogs is 2:5. If there are 15 dogs, how many cats are there?",
        "6",
    ),
    "rectangle": ("A rug is 7 feet long and 3 feet wide. What is the area of the rug?", "21"),
    "mixed units": (
        "Rob has 2 kilograms of rice. He uses 350 grams of rice. How many grams of rice are left?",
        "1650",
    ),
    "world fact": ("Ida sees 3 cows and 5 hens. How many legs does she see?", "22"),
    "irrelevant number": (
        "Ida has 12 red beads and 30 blue beads. She loses 5 red beads. "
        "How many red beads does she have left?",
        "7",
    ),
    "last group": (
        "A tray holds 6 buns. Ida has 40 buns. How many buns are in the tray that is not full?",
        "4",
    ),
    "one owner's money": (
        "Ida has $48. Rob has $12. A kite costs $6. How many kites can Rob buy?",
        "2",
    ),
    "one day's amount": (
        "A press made 10 caps yesterday and 8 caps today. It can make 2 caps a minute. "
        "How many minutes did it work today?",
        "4",
    ),
    "things left, not leaving": (
        "Ida had 9 plums and 8 pears. She ate some pears. She has 9 plums and 3 pears left. "
        "How many pears did she eat?",
        "5",
    ),
    "named sides": ("A mat has a length of 5 feet and a width of 2 feet. What is its area?", "10"),
    "kernel conversion": ("How many minutes are in an hour?", "60"),
    "calendar table": ("How many days does June have?", "30"),
    "trader": (
        "I have $20,000 and risk half a percent on a trade. The stop is 25 pips, and a pip is "
        "worth $10 per lot. How many lots can I buy?",
        "2/5",
    ),
    "a shop is they": (
        "A cafe sold 12 teas in the morning and 9 in the evening. How many teas did they sell in "
        "all?",
        "21",
    ),
    "priced lots": (
        "Ida had 90 cents. She bought a pen for 30 cents and a piece of gum for 5 cents. How many"
        " cents does she have left?",
        "55",
    ),
    "another verb for the deed": (
        "Ida picked up 14 cans and Rob collected 9 cans. How many cans were gathered in total?",
        "23",
    ),
    "a drink by its vessel": (
        "Ida bought 4 cans of orange soda and 3 cans of lime soda. How many sodas did she buy?",
        "7",
    ),
    "her own place": (
        "Ida has 5 sets of dolls. Each set has 4 dolls. How many dolls does Ida have in her "
        "collection?",
        "20",
    ),
    "coins are counted": (
        "Ida has 3 dimes and 8 nickels. How many coins does she have?",
        "11",
    ),
    "sole event that adds": (
        "There were 5 tulips in a vase. Ida cut some more tulips. There are now 12 tulips in the "
        "vase. How many tulips did she cut?",
        "7",
    ),
    "sole event that takes": (
        "Ida baked 20 buns. After the fair she had 6 left. How many buns did she sell?",
        "14",
    ),
    "last part of a listed whole": (
        "Ida spent $50 on food and drinks. She spent $32 on food. How much did she spend on "
        "drinks?",
        "18",
    ),
    "last of the counted parts": (
        "2 jars held a total of 90 beans. The first jar held 35 beans. How many beans were in the"
        " second jar?",
        "55",
    ),
    "growth": (
        "A tree is 50 inches tall. Last year it was 38 inches tall. How many inches did it grow?",
        "12",
    ),
    "surplus": (
        "Ida picked 8 tulips and 9 roses. She used 12 of the flowers. How many extra flowers did "
        "Ida pick?",
        "5",
    ),
    "all of a holding": (
        "Ida has 4 pens. Rob has 7 pens. If Rob gives all of his pens to Ida, how many pens will "
        "Ida have?",
        "11",
    ),
    "rate of rates": (
        "Rob has to give 30 flyers to each block. If there are 5 houses on a block, how many "
        "flyers should he give each house?",
        "6",
    ),
    "what is still to read": (
        "Ida read 20 pages on Monday and 15 pages on Friday. The book has 90 pages. How many "
        "pages does she still have to read?",
        "55",
    ),
    "another deed is idle": (
        "Rob played 9 games on Friday and 6 games on Sunday. He won 11 games. How many games did "
        "he play?",
        "15",
    ),
    "time for the rest": (
        "Rob needs to paint 12 doors. Each door takes 3 hours to paint. He has already painted 5 "
        "doors. How long will it take him to paint the rest?",
        "21",
    ),
    "cost of what is lacking": (
        "Ida had 4 badges, but needed 10 total for her album. If each badge costs $3, how much "
        "money would she need to finish her album?",
        "18",
    ),
    "a task left undone": (
        "Rob earned $6 for each car he washed. He had 9 cars to wash, but forgot to wash 2 of "
        "them. How much money did he earn?",
        "42",
    ),
    "equal lengths": (
        "Ida bought 90 inches of lace. She cut the lace into 6 equal pieces. What is the length "
        "of each piece?",
        "15",
    ),
    "so many at a time": (
        "Rob can carry 6 chairs at a time. He has to carry 42 chairs. How many trips will he make?",
        "7",
    ),
    "a stake for each trade": (
        "My account is $50,000. I risk 1% per trade. My stop is 20 pips and each pip is worth $10"
        " per lot. How many lots can I buy?",
        "5/2",
    ),
    "pips in money": (
        "A trade gains 30 pips. Each pip is worth $10. How much does the trade gain?",
        "300",
    ),
    "pips over lots": (
        "I trade 3 lots and gain 20 pips. A pip is worth $10 per lot. How much do I earn?",
        "600",
    ),
    "the customer pays": (
        "My broker charges $7 per trade. I made 12 trades. How much did I pay?",
        "84",
    ),
    "days are needed whole": (
        "Rob has to fix 50 clocks. He fixes 12 clocks per day. How many days does he need to fix "
        "the clocks?",
        "5",
    ),
    "both sides of a ratio": (
        "The ratio of figs Ida sold to figs she kept was 9:4. She sold 18 figs. How many figs "
        "did she originally have?",
        "26",
    ),
    "those who stay": (
        "20 guests arrived. 6 of them went home. How many guests are left?",
        "14",
    ),
    "a speed": (
        "Ida runs 3 miles in 20 minutes. What is her speed in miles per hour?",
        "9",
    ),
    "a mean by day": (
        "Rob sold 12 pies on Monday, 20 pies on Tuesday and 10 pies on Friday. What was the "
        "average number of pies sold per day?",
        "14",
    ),
    "two sizes of one container": (
        "Ida has 4 albums of 10 stamps and 6 albums of 15 stamps. How many stamps does Ida have?",
        "130",
    ),
    "a stock to sell": (
        "Rob has 15 tickets to sell. On Monday he sold 6, and on Friday he sold 3. How many "
        "more tickets must he sell?",
        "6",
    ),
    "the count of the groups is idle": (
        "There are 8 stalls. Each stall has 40 melons and 25 pears. How many more melons than "
        "pears does each stall have?",
        "15",
    ),
    "half of whose money": (
        "Sid has $13 and Rob has $50. Rob gives away half the money to Sid. How much money does"
        " Sid have now?",
        "38",
    ),
    "tickets by who holds them": (
        "5 children and 2 adults are going to a show. Child tickets cost $4, and adult tickets "
        "cost $9. How much will the tickets cost in all?",
        "38",
    ),
    "the last team's share": (
        "They need to make 90 flags. The first team made 20 flags and the second team made 30 "
        "flags. How many flags should the third team make?",
        "40",
    ),
    "somebody with other things": (
        "Ida picked 7 plums and Rob picked 9 plums. Sue picked 3 pears. How many plums were "
        "picked in total?",
        "16",
    ),
}

REFUSED = {
    "eaten from another's stock": (
        "Ida had 30 figs. She ate 5 of Rob's figs. How many figs does Ida have left?"
    ),
    "one price for two things": (
        "Rob bought a bike and a lock for $150 and a hat for $10. How much did he spend on the "
        "lock?"
    ),
    "a part under a wider verb": (
        "Rob baked 9 pies. He made 4 of them on Monday. How many pies did he make in all?"
    ),
    "goods that were won": ("Pens cost $2 each. Rob wins 3 pens. How much does he pay?"),
    "empty containers": (
        "There are 7 empty boxes. Each box holds 5 pens. How many pens are there?"
    ),
    "a rate for the big ones": (
        "Each big box has 5 pens. There are 7 boxes. How many pens are there?"
    ),
    "two ways to go": (
        "Walking takes 20 minutes. Biking takes 5 minutes. How long does it take to get to school?"
    ),
    "a price list": (
        "Ida charges $50 for a large rug and $30 for a small rug. How much did she earn in all?"
    ),
    "no first": (
        "Three boys eat nuts. The second boy eats 20 nuts. The third boy eats 25 nuts. How many "
        "nuts do they eat in total?"
    ),
    "an untold number of receivers": (
        "Ida had 40 cookies. She gave each friend 3 cookies. How many cookies are left?"
    ),
    "a named person with no amount": (
        "Ida, Rob and Sid went fishing. Ida caught 5 fish. Rob caught twice as many as Ida. How "
        "many fish were caught in total?"
    ),
    "a listed sort with no amount": (
        "A bag has red, blue and green balls. There are 6 red balls and 4 blue balls. How many "
        "balls are in the bag?"
    ),
    "another animal": (
        "A farm has 8 cows. Each cow gives 5 liters of milk a day. How many liters of milk do the"
        " goats give a day?"
    ),
    "another activity": (
        "Rob types 40 words a minute. He types for 10 minutes. How many words does he read?"
    ),
    "another's dogs": (
        "Ida has 4 dogs and Rob has 2 dogs. Each dog eats 3 treats a day. How many treats do "
        "Ida's dogs eat each day?"
    ),
    "a day within its week": (
        "Ida ran 20 miles this week. She ran 3 miles on Tuesday. How many miles did she run in all?"
    ),
    "a member within the group": (
        "The team scored 30 points. Ida scored 8 points. How many points did they score in all?"
    ),
    "a lake at two times": (
        "There were 50 birds on the lake in the morning. There were 12 birds on the lake in the "
        "evening. How many birds are on the lake now?"
    ),
    "ordered and then received": (
        "Ida ordered 12 mugs. She received 10 mugs. How many mugs does she have in all?"
    ),
    "a transfer told from both sides": (
        "Ida gave 5 pens to Rob. Rob got 5 pens from Ida and 3 pens from Sue. How many pens did "
        "Rob get?"
    ),
    "a listed kind with no rate": (
        "There are 4 cars and 3 bikes. Each car has 4 wheels. How many wheels are there in all?"
    ),
    "other things are shared": (
        "Ida has 6 plates. She has 24 cookies and 12 brownies. She puts the cookies equally on "
        "the plates. How many brownies are on each plate?"
    ),
    "a price for two sorts": ("Ida spent $40 on 5 books and a pen. How much did each book cost?"),
    "a ticket with no price": (
        "5 children and 2 adults are going to a show. Child tickets cost $4. How much will the "
        "tickets cost in all?"
    ),
    "a pronoun that may be the named person": (
        "Rob picked 2 pounds of plums on Monday. Then she picked three times that much on "
        "Friday. How many pounds of plums did she pick in total?"
    ),
    "one of two places": (
        "Ida went to the zoo and the farm. She saw 12 goats on Monday and 7 goats on Friday. How "
        "many goats did she see at the zoo?"
    ),
    "another's goal": (
        "Rob needs 40 plates. He already has 26 plates. Ida needs 4 plates. How many more plates "
        "should Rob buy?"
    ),
    "taken elsewhere": (
        "Rob had 20 tickets. He took 6 tickets to school. How many tickets does he have in all?"
    ),
    "seeds that are planted": (
        "Rob had 20 seeds. He planted 6 seeds. How many seeds does he have now?"
    ),
    "out of another container": (
        "Rob had $50 in his wallet. He withdrew $20 from the bank. How much is in his wallet now?"
    ),
    "another way of moving": (
        "Rob can run a mile in 8 minutes. How long will it take him to walk 3 miles?"
    ),
    "a part above its whole": (
        "Ida has 10 pens. She gave 14 of them to Rob and 3 to Sue. How many pens did she give away?"
    ),
    "more days than the month has": (
        "Rob worked 35 days in June. He earned $10 each day. How much did he earn?"
    ),
    "a dish that may use some": (
        "Ida has 40 eggs. She sells 10 eggs. She makes an omelette. How many eggs are left?"
    ),
    "one bag and the other": (
        "Rob has 4 bags. In one bag there are 12 apples and in another there are some pears. How "
        "many apples does he have?"
    ),
    "one of a joint purchase": (
        "Ida had 30 dollars. After buying a book and a pen she has 12 dollars left. How much did "
        "she spend on the book?"
    ),
    "a host among the company": (
        "Ida goes to the zoo with her 4 children. A ticket costs $8 per person. How much does she"
        " pay?"
    ),
    "a verb of another deed": (
        "Ida baked 14 pies and Rob baked 9 pies. How many pies did they eat in total?"
    ),
    "eggs are not their boxes": (
        "Ida bought 4 boxes of white eggs and 3 boxes of brown eggs. How many eggs did she buy?"
    ),
    "somebody else's place": (
        "Ida has 5 red pens and 4 blue pens. How many pens are there in Rob's collection?"
    ),
    "sole event against its verb": (
        "Ida had 5 buns. She ate some buns. Now she has 12 buns. How many buns did she eat?"
    ),
    "a part that may not be the last": (
        "Ida spent a total of $50. She spent $32 on food. How much did she spend on drinks?"
    ),
    "one part of three": (
        "3 jars held a total of 90 beans. The first jar held 35 beans. How many beans were in the"
        " second jar?"
    ),
    "an unknown in the list": (
        "Ida has 12 red cups, 9 blue cups and some green cups. How many cups does she have?"
    ),
    "a half within its game": (
        "A team scored 45 points in the game. It scored 20 points in the first half. How many "
        "points did it score in all?"
    ),
    "a holding on two days": (
        "Ida had 14 shells yesterday. Today she has 22 shells. How many shells does she have in "
        "all?"
    ),
    "last year and this": (
        "Last year 250 people came to a fair. This year 70 more people came. How many people came"
        " in the two years?"
    ),
    "an untold sort at the start": (
        "Rob gave away 6 cards and had 2 cards left. How many purple cards did Rob have at first?"
    ),
    "an untold transfer": (
        "Ida keeps 24 goats, and 1/4 of them are male. How many female goats does she sell?"
    ),
    "the sharer is a person too": (
        "Ida shares 24 grapes equally with her 3 friends. How many grapes does each person get?"
    ),
    "lengths that may differ": (
        "Ida bought 90 inches of lace. She cut the lace into 6 pieces. What is the length of each"
        " piece?"
    ),
    "unstated start": "Ida finds 5 plums. How many plums does she have now?",
    "receiver's start": "Ida has 9 plums. She gives Rob 2. How many does Rob have now?",
    "some": "Ida has 9 plums. She eats some. How many plums does she have left?",
    "several": "Ida had 40 plums. She gave 12 to Rob and several to Tom. How many are left?",
    "a few": "Ida ran 3 miles on Monday and a few miles on Friday. How far did she run in all?",
    "bound": "Ida has at least 9 plums. She buys 2 more. How many plums does she have?",
    "range": "Ida has 5-9 plums. She buys 2 more. How many plums does she have?",
    "negation": "Ida has 9 plums. She does not eat 2 plums. How many plums does she have?",
    "uncertain event": "Ida has 9 plums. She might eat 2. How many plums does she have left?",
    "unknown verb": "Ida has 9 plums. She glorped 2 plums. How many plums does she have now?",
    "unread change": "Ida has 9 plums. She buys 2 more. A plum slops off. How many does she have?",
    "below zero": "Ida has 5 plums. She eats 8 plums. How many plums does she have left?",
    "dips": "Ida has 5 plums. She eats 8 and then buys 10 more. How many does she have now?",
    "half a person": "5 boys are split equally into 2 teams. How many boys are in each team?",
    "too long a week": "Rob works 9 days a week. How many days does he work in 2 weeks?",
    "dimensions": "Ida has 3 liters. Rob has 2 pounds more than Ida. How much does Rob have?",
    "days of a month": "Ida reads 5 pages a day. How many pages does she read in 2 months?",
    "hours of a day": "Rob makes 5 hats an hour. How many hats does he make in 2 days?",
    "times more": "Ida has 4 kites. Rob has 3 times more kites than Ida. How many does Rob have?",
    "inverse proportion": "It takes 2 men 6 days to dig a well. How many days will it take 4 men?",
    "overtime": "Rob earns $10 per hour, and overtime. He works 50 hours. How much does he earn?",
    "stranger": "Rob has $48. A kite costs $6. How many kites can Zelda buy?",
    "no sharing": "Ida has 24 cakes. She has 4 friends. How many cakes does each friend have?",
    "which stock": "Rob has 4 pens. He buys 6 more. Each pen costs $3. How much does he have?",
    "middle stage": (
        "Ida has $30. She spends $4 on Monday and $6 on Friday. "
        "How much does she have left on Monday?"
    ),
    "two women": "Ann has 14 cards and Beth has 9 cards. She loses 3. How many does Ann have now?",
    "one of several": "Ida has 22 books. How many books do they have together?",
    "bound after a count": "3 boys ate over 5 plums and 2 pears. How many fruits did they eat?",
    "days of another deed": (
        "Rob works 5 days a week. He eats 2 plums a day. How many plums does he eat in a week?"
    ),
    "timetable": (
        "Ida earns $2 an hour. She works on Monday and Friday each week for 4 hours. "
        "How much does she earn in 4 weeks?"
    ),
    "told twice": "Ida had 50 eggs. She gave away 23. She gave 10 to Rob. How many are left?",
    "more that are only worked on": (
        "There were 40 posts in a field. 6 of them rotted and another 9 of them were painted. "
        "How many posts were left?"
    ),
    **{
        f"came {way}": f"There were 30 tiles on a roof. 4 tiles came {way}. "
        "How many tiles are on the roof now?"
        for way in ("down", "off", "out", "apart", "loose")
    },
    "no question": "Ida has 9 plums. She eats 2.",
    "cut short": "Ida has 9 plums. How many plums does",
    "empty": "",
}


@pytest.mark.parametrize(("text", "answer"), ANSWERED.values(), ids=ANSWERED)
def test_answers(text, answer):
    solution = solve(text)
    assert (solution.status, solution.answer, solution.reason) == ("answered", answer, None)
    assert Fraction(solution.steps[-1].value) == Fraction(answer)


@pytest.mark.parametrize("text", REFUSED.values(), ids=REFUSED)
def test_refuses(text):
    solution = solve(text)
    assert (solution.status, solution.answer, solution.steps) == ("refused", None, ())
    assert solution.reason == str(solution.gaps[0])


@pytest.mark.parametrize("text", [text for text, _ in ANSWERED.values()], ids=ANSWERED)
def test_every_operand_names_its_source(text):
    for step in solve(text).steps:
        for operand in step.operands:
            if operand.provenance == "problem_text":
                assert text[slice(*operand.span)] == operand.source
            elif operand.provenance == "derived":
                assert operand.source.startswith("step ")
            else:
                assert ":" in operand.source


def test_a_conversion_cites_the_kernel():
    steps = solve(ANSWERED["mixed units"][0]).steps
    cited = [(o.value, o.provenance, o.source) for step in steps for o in step.operands]
    assert ("1000", "kernel_unit", "unit:kilogram->unit:gram") in cited


def test_a_refusal_points_at_the_words():
    text = REFUSED["bound"]
    (gap,) = solve(text).gaps
    assert (gap.label, gap.words, text[slice(*gap.span)]) == ("hazard", "at least 9", "at least 9")


def test_an_unknown_word_is_a_missing_kernel_gap():
    (gap,) = solve(REFUSED["unknown verb"]).gaps
    assert (gap.label, gap.key, gap.missing_kernel) == ("missing_word", "glorp", True)


@pytest.mark.parametrize(
    "text",
    [
        "Ida has 3 plums. " * 300,
        "Ida has 3 plums. " * 200 + "How many?",
        "Ida has " + "half of " * 400 + "3 plums. How many?",
        "Ida has " + "a cat and " * 300 + "3 plums. How many?",
    ],
    ids=["characters", "quantities", "nesting", "steps"],
)
def test_a_text_past_a_limit_is_refused_for_it(text):
    assert "limit" in {gap.label for gap in solve(text).gaps}
