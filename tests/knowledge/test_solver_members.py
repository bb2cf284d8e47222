"""A sum has just the members that its question means, and nothing untold is passed over."""

import pytest

from aura.knowledge.solve.solver import solve

ANSWERED = {
    "last week, after a verb of seeing": (
        "Last week Ida saw 4 owls. This week she saw 6 owls. How many owls did she see last week?",
        "4",
    ),
    "in and out": ("7 ducks swam in and 3 ducks swam out. How many ducks swam in?", "7"),
    "up and down": (
        "Ida climbed up 7 steps and climbed down 3 steps. How many steps did she climb up?",
        "7",
    ),
    "two particles of one verb": (
        "Ida put up 4 posters and put away 6 posters. How many posters did she put up?",
        "4",
    ),
    "a step on the way to an adult's age": (
        "Ida is 5 years old. Ida is 1/7 as old as her father. Her father is half as old as Rob. "
        "How old is Rob?",
        "70",
    ),
    "to and from": (
        "7 ships sailed to Rome and 3 ships sailed from Rome. How many ships sailed to Rome?",
        "7",
    ),
    "every member is asked for": (
        "Rob saves $5 a week. A cap costs $20 and a belt costs $10. "
        "How many weeks must he save to buy the cap and the belt?",
        "6",
    ),
    "days that the story names": (
        "Ida ate 4 figs on Monday and 5 figs on Tuesday. How many figs did she eat in 2 days?",
        "9",
    ),
    "nobody is compared with himself": (
        "Rob has 9 pens. His brother has 2 fewer pens than he has. "
        "How many pens do they have together?",
        "16",
    ),
    "another thing": (
        "Ida has 9 shells and 4 kites. She finds 6 more shells. How many shells does she have now?",
        "15",
    ),
    "another's amount": (
        "Ida has 9 shells. Rob has 7 shells. Ida finds 6 more shells. "
        "How many shells does Ida have now?",
        "15",
    ),
    "another deed": (
        "Ida washed 8 plates on Monday and 5 plates on Tuesday. She painted 3 plates. "
        "How many plates did she wash?",
        "13",
    ),
    "an age": (
        "Ida is 8 years old. She has 20 stamps and gives 6 stamps to Rob. "
        "How many stamps does she have left?",
        "14",
    ),
    "another thing beside a product": (
        "Ida has 4 boxes. Each box holds 6 pens. She also has 3 hats. How many pens does she have?",
        "24",
    ),
    "one of two like deeds": (
        "Ida picked 7 plums and Rob picked 4 plums. How many plums did Rob pick?",
        "4",
    ),
    "a share of what is left": (
        "Ida had 30 figs. She ate 6 figs and gave half of the rest to Rob. "
        "How many figs did she give to Rob?",
        "12",
    ),
}

# Each may be refused. If it is answered, it must be with this number.
NARROWED = {
    "Rob has 10 pens. His brother has 5 more pens than him. His father has 3 fewer pens than him. "
    "How many pens does his father have?": "7",
    "A potter is 30 years old. Her sister is 4 years older than her and her brother is 2 years "
    "younger than her. How old is her brother?": "28",
    "Rob earns $5 an hour. A cap costs $20 and a belt costs $10. "
    "How many hours must he work to buy the cap?": "4",
    "A shelf holds 5 books. Ida has 20 books and Rob has 10 books. "
    "How many shelves are needed for Ida's books?": "4",
    "Ida has 20 roses and 10 tulips. She puts 5 flowers in each vase. "
    "How many vases of roses can she fill?": "4",
    "Each child needs 5 pens. There are 2 boys and 3 girls. "
    "How many pens do the boys need in all?": "10",
    "Rob put 7 books on the desk and 3 books under the desk. "
    "How many books did he put on the desk?": "7",
    "Rob threw 7 balls to Ida and 3 balls at Ida. How many balls did he throw to Ida?": "7",
    "Rob paid in $7 and paid out $3. How much did he pay in?": "7",
    "Al has 30 pens. He broke Bo's 5 pens. How many pens does Al have now?": "30",
    "Al has 30 figs. He eats 5 figs from Bo's bowl. How many figs does Al have now?": "30",
    "Al has 30 pens. Bo has 10 pens. Al loses half of Bo's pens. "
    "How many pens does Al have now?": "30",
    "Al bought 12 eggs. He sold 2 eggs and had an egg for lunch. "
    "How many eggs does he have left?": "9",
    "Al spent $50 at the market, $12 on milk. How much did he spend?": "50",
    "Al spent $50 on fruit. He spent $12 on apples. How much did he spend in all?": "50",
    "Al spent $50 on his trip. He spent $12 of that on gas. How much did he spend?": "50",
    "Ida read 9 books last year. She read 2 books last summer. "
    "How many books did she read in all?": "9",
    "Ida had 9 figs and 4 nuts. She ate 2 figs and 1 nut. "
    "How many more figs than nuts did she have?": "5",
    "I think of a number. I add 4 to it. I get 20. What is it?": "16",
    "A cog turns 2 times while a drum turns 5. "
    "How many times has the drum turned when the cog has turned 12 times?": "30",
    "A tin of mints lost 4 to Ida and 7 to Rob, and half were left. "
    "How many were there at the start?": "22",
    "Ida has 5 flowers. She picks 3 roses and 2 tulips. How many flowers does she have now?": "10",
    "Ida has 12 cards. Rob has 5 cards. Rob gives Ida all of his cards. "
    "How many cards does Ida have now?": "17",
    "Ida has 8 socks. She buys 2 socks and 3 pairs. How many socks does she have now?": "16",
    "Ida had 20 eggs. She sold 4 eggs and baked 3 cakes with 2 eggs each. "
    "How many eggs are left?": "10",
    "Ida lent out 30 books and 12 were returned. How many books are still lent out?": "18",
    "Ida had 9 library books. She returned 3 and took out 2. How many does she have now?": "8",
    "Ida took 12 photos. Her camera now has 50. How many did it have before?": "38",
    "Before supper Ida had 9 cards. During supper she got 4 more. After supper she lost 2. "
    "How many did she have at the end of supper?": "13",
    "Ida has 30 stamps. She mails 4 cards in May and 3 times as many in June, one stamp each. "
    "How many stamps are left?": "14",
    "Ida's belt has a pattern of 3 red beads and 4 blue beads, repeated 5 times. "
    "How many more blue beads than red are there?": "5",
    "Ida had 2/3 of a cake. She ate 1/3 of the cake. How much of the cake is left?": "1/3",
}

UNANSWERABLE = {
    "a count of periods with no rate": (
        "Ida bakes 24 buns. She puts 6 buns in each bag. How many bags does she fill over 3 days?"
    ),
    "a count that only happens to fit": (
        "Ida spends $4 on tea and $5 on jam. How much does she spend in 2 weeks?"
    ),
    "a count of things never told": (
        "Ida needs 30 eggs. A box holds 6 eggs. How many boxes does she need for the 4 parties?"
    ),
    "a partner in a total": (
        "Ida has 4 more pens than Rob. With Tom they have 30 pens in all. "
        "How many pens does Rob have?"
    ),
    "a member of untold size": (
        "Rob reads 30 pages an hour. He reads a book of 90 pages and then a comic. "
        "How many hours does he read?"
    ),
    "a container of untold size": (
        "Ida has a jar and a bag of 12 marbles. She buys 3 marbles. "
        "How many marbles does she have now?"
    ),
    "a member of a class with no count": (
        "Ducks swim on the pond. There are 4 geese and 3 swans on the pond. "
        "How many birds are on the pond?"
    ),
    "growth of untold size": (
        "A club had 40 members. The club grew. Then 5 members left. "
        "How many members does the club have now?"
    ),
    "a price that moves": (
        "A pen costs $4. The price went down. Ida buys 3 pens. How much does she pay?"
    ),
    "a father younger than a child": (
        "Rob is 9 years old. His father is 2 years younger than Rob. How old is his father?"
    ),
    "a rounding that hides everything": (
        "Ida eats 3 eggs. A carton holds 12 eggs. How many cartons will she need?"
    ),
    "a deed that the packs do not know": (
        "Ida weighed 90 pounds. She dieted. Then she gained 5 pounds. How much does she weigh now?"
    ),
    "a thing made beside those counted": (
        "Ida uses 2 eggs for each cake. She bakes 3 cakes and a pie. How many eggs does she use?"
    ),
    "a leak": (
        "A tank has 50 gallons. It has a leak. Al adds 10 gallons. "
        "How many gallons are in the tank now?"
    ),
    "a helper": (
        "Ida packs 5 boxes an hour. Rob helps her. How many hours does it take to pack 20 boxes?"
    ),
    "a gift": "Pens cost $2 each. Al gets 3 pens from his aunt. How much does he spend?",
    "boxes said to be empty": (
        "Al has 7 boxes that are empty. Each box holds 6 eggs. How many eggs does he have?"
    ),
    "a tax that may be in the price": "A shirt costs $54 with 8% tax. How much is the tax?",
    "a month with no number": (
        "Ida saved money in May. She saved $12 in June and $9 in July. How much did she save?"
    ),
    "a member of a list with no number": (
        "Ida has 4 goats, some hens and 2 pigs. How many animals does she have?"
    ),
    "a vague crowd": (
        "A barn had 60 bats. Dozens flew out and 9 flew in. How many bats are in the barn?"
    ),
    "a dish that may use some": (
        "Ida has 12 eggs. She makes an omelette. She buys 6 eggs. How many eggs does she have now?"
    ),
    "a stranger": "Ida has 9 shells. She finds 6 more shells. How many shells does Rob have?",
    "a lower bound": (
        "Ida has at least 9 shells. She finds 6 more shells. How many shells does she have?"
    ),
    "a negative count": "Ida has -9 shells. She finds 16 shells. How many shells does she have?",
    "more given than held": (
        "Ida has 5 shells. She gives 8 shells to Rob. How many shells does she have left?"
    ),
    "a way back of untold length": (
        "Ida walked 3 miles to the mill and took a longer path home. How far did she walk?"
    ),
    "a use in other units": (
        "Ida had 9 feet of rope. She cut off 2 pieces. How many feet of rope are left?"
    ),
}


@pytest.mark.parametrize(("text", "answer"), ANSWERED.values(), ids=ANSWERED)
def test_answers(text, answer):
    solution = solve(text)
    assert (solution.answer, solution.reason) == (answer, None)


@pytest.mark.parametrize(("text", "answer"), NARROWED.items())
def test_right_or_refused(text, answer):
    assert solve(text).answer in (answer, None)


@pytest.mark.parametrize("text", UNANSWERABLE.values(), ids=UNANSWERABLE)
def test_refuses(text):
    assert solve(text).answer is None
