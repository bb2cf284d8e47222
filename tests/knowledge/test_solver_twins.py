"""Pairs of stories that differ by a few words: one has an answer, and its twin has none."""

import pytest

from aura.knowledge.solve.solver import solve

# Each is a story with a slot, what fills it soundly, the answer then, and what spoils it.
TWINS = {
    "bare unit": (
        "Ida had saved {} dollars. She gets another 12 dollars. How many 3 dollar pens can she "
        "buy?",
        "9",
        "7",
        "",
    ),
    "bare scale word": (
        "Rob buys {} dozen rolls and eats 2. How many rolls does he have left?",
        "3",
        "34",
        "",
    ),
    "bare inches": (
        "Rob is 4 feet {} inches tall. Ida is 50 inches tall. How many inches taller is Rob than "
        "Ida?",
        "6",
        "4",
        "",
    ),
    "bare member": (
        "Ida had $90. She spent $20 on a hat, {} on a belt, and $10 on socks. How much does she "
        "have left?",
        "$5",
        "55",
        "",
    ),
    "bare verb": (
        "Rob spent {} on lunch and gave Ida $3. He has $10 now. How much did he have at first?",
        "$4",
        "17",
        "",
    ),
    "bare relative": (
        "Ida had $60. She bought a hat that cost $20. Then she bought a belt that cost {}. How "
        "much does she have left?",
        "$9",
        "31",
        "",
    ),
    "bare total": (
        "Rob bought 4 pens and 5 pads for a total of {}. A pen costs $2. How much does a pad cost?",
        "$23",
        "3",
        "",
    ),
    "bare share": (
        "There are 40 crows on a roof. 10 crows fly away, and {} of the remaining crows fly off. "
        "How many crows are left?",
        "half",
        "15",
        "",
    ),
    "hole in a series": (
        "Ida scored 8, {}, 6 and 9 points. What is the mean of her scores?",
        "5",
        "7",
        "",
    ),
    "uncounted in the question": (
        "A tray holds 8 buns. How many buns are on {} trays?",
        "3",
        "24",
        "",
    ),
    "one for all": (
        "A goat eats 3 carrots a day. How many carrots do {} goats eat in 2 days?",
        "4",
        "24",
        "Ida's",
    ),
    "a month with no number": (
        "Ida saved {} in May. She saved $8 in June and $5 in July. How much did she save in all?",
        "$4",
        "17",
        "money",
    ),
    "a rate with no number": (
        "Ida folds 3 towels an hour and Rob folds {} towels an hour. Ida and Rob fold towels for 2 "
        "hours. How many towels do they fold?",
        "4",
        "14",
        "",
    ),
    "a sort with no number": (
        "A tin has 20 beads. {} beads are red, 6 beads are blue, and the rest are pink. How many "
        "beads are pink?",
        "4",
        "10",
        "",
    ),
    "no second verb": (
        "Ida bought 2 math books and {} art books. Each book has 9 maps. How many maps did she "
        "buy?",
        "3",
        "45",
        "",
    ),
    "a price with no count": (
        "Ida buys {} plums for $1 each and 2 figs for $3 each. How much does she spend?",
        "4",
        "10",
        "",
    ),
    "no size for a box": (
        "Rob has 50 tiles. He loses 10 and puts the rest into boxes with {} tiles in each. How "
        "many boxes does he fill?",
        "8",
        "5",
        "some",
    ),
    "a cap on a price": (
        "A fig costs {} $3. Ida buys 4 figs. How much does she pay?",
        "",
        "12",
        "up to",
    ),
    "a range": (
        "Ida scores 5 points for each coin she finds. She found {} coins on Monday and 3 on "
        "Tuesday. What is her score?",
        "4",
        "35",
        "4 to 9",
    ),
    "could": (
        "Ida has 12 books. She {} 4 books. How many books does she have?",
        "sells",
        "8",
        "could sell",
    ),
    "will": (
        "Ida has 12 books. She {} 4 books. How many books does she have?",
        "buys",
        "16",
        "will buy",
    ),
    "a loan": (
        "Ida has 12 books. She lends Rob 4 books. How many books does she {}?",
        "have",
        "8",
        "own",
    ),
    "mere room": (
        "A jar {} 30 beans. Ida has 2 jars. How many beans does she have?",
        "has",
        "60",
        "can hold",
    ),
    "an outlay with no number": (
        "Ida bought {}. She spent $3 on a pen and $6 on a pad. How much did she spend in all?",
        "supplies",
        "9",
        "gum",
    ),
    "a first run": (
        "Rob {}. Then he ran 3 miles on Monday and 5 miles on Friday. How many miles did he run in "
        "all?",
        "rested",
        "8",
        "ran a marathon",
    ),
    "rounds": (
        "Rob carries 10 pounds per trip for 6 trips {}. How many pounds does he carry?",
        "",
        "60",
        "and does 3 rounds",
    ),
    "loose ones": (
        "Ida had 4 packs of gum with 5 pieces in each pack. She also had 3 {} in her pocket. How "
        "many pieces of gum did she have in all?",
        "pieces of gum",
        "23",
        "loose pieces",
    ),
    "some days": (
        "Rob bakes {}. He bakes 6 pies each day. How many pies does he bake in a week?",
        "pies",
        "42",
        "pies on Mondays and Fridays",
    ),
    "sorted parts": (
        "The girls made 50 cards. {} They gave 20 cards to Rob. How many cards do they still have?",
        "",
        "30",
        "20 are red and 30 are blue.",
    ),
    "a price for each or all": (
        "A club sold 9 tickets for ${} and 4 mugs for $20. How much money did it collect?",
        "45",
        "65",
        "5",
    ),
    "saving": (
        "A tap uses 5 gallons of water a minute. Rob runs the tap for 4 minutes. How many gallons "
        "does he {}?",
        "use",
        "20",
        "save",
    ),
    "each or once": (
        "Rob takes 6 minutes to wash a car {}. He has 10 cars. How many minutes does he need?",
        "",
        "60",
        "and 2 minutes to dry it",
    ),
    "between stops": (
        "A bus had 40 people. 9 people got off at the first stop. 5 people got off at the second "
        "stop. How many people were on the bus {}?",
        "after the second stop",
        "26",
        "between the first and second stops",
    ),
    "a size": (
        "Ida has 30 {} glasses. She breaks 4 glasses. How many glasses are left?",
        "",
        "26",
        "ml",
    ),
    "the other pages": (
        "Ida had 90 stamps. Her album has 10 pages. She used {} pages. How many stamps does she "
        "have left?",
        "6 stamps on each of the",
        "30",
        "2 stamps on the front page and 6 stamps on each of the other",
    ),
    "put back": (
        "There are 40 pegs in a box. Ida takes away 5 pegs. Rob takes away 6 pegs. {} How many "
        "pegs are in the box?",
        "",
        "29",
        "Then Ida puts all of hers back.",
    ),
    "another foot": (
        "Ida wraps 6 gifts. Each takes 2 feet of ribbon around the box {}. How many feet of ribbon "
        "does she use?",
        "",
        "12",
        "and another foot for the bow",
    ),
    "boxes of others": (
        "Rob put 5 toys into each box. He filled 4 boxes with toys and 2 boxes with {}. How many "
        "toys did he pack in total?",
        "toys",
        "30",
        "books",
    ),
    "half the difference": (
        "There are 30 goats and 10 hens. The number of ducks is half of the {} goats and hens. How "
        "many ducks are there?",
        "total number of",
        "20",
        "difference between the",
    ),
    "more than nothing": (
        "Ida baked 4 {} pies in March and 7 in April. How many pies did she bake in all?",
        "",
        "11",
        "more",
    ),
    "more than a sort": (
        "A club has 9 boys and 6 girls. 2 boys and {} girls quit. How many boys and girls are "
        "left?",
        "4",
        "9",
        "8",
    ),
    "more than the whole": (
        "Ida has $40. She spends {} of the money on books. How much does she have left?",
        "3/4",
        "10",
        "5/4",
    ),
    "another day": (
        "It rained 4 inches on Monday and 3 inches on Tuesday. Rob collects 10 gallons for each "
        "inch of rain. He sells water for $2 per gallon. How much does he make from selling {} "
        "water?",
        "all the",
        "140",
        "Friday's",
    ),
    "another machine": (
        "A machine fills 30 cans every 2 minutes. How many minutes does it take {} machine to fill "
        "90 cans?",
        "this",
        "6",
        "another",
    ),
    "another place": (
        "Ida paid $24 for 4 tickets to the zoo. How much is a ticket to the {}?",
        "zoo",
        "6",
        "circus",
    ),
    "other goods": (
        "A melon weighs 5 pounds. Rob sells {} for $2 a pound. How much does he make for selling 3 "
        "melons?",
        "melons",
        "30",
        "peaches",
    ),
    "packs of another sort": (
        "Blue socks come in packs of 4. Rob bought 2 packs of blue socks {}. How many socks did"
        " he buy in all?",
        "",
        "8",
        "and 3 packs of white socks",
    ),
    "unevenly": (
        "Ida and Rob bought 6 buns. Each bun cost $2. If they split the cost {}, how much did each "
        "person pay?",
        "evenly",
        "6",
        "unevenly",
    ),
    "top speed": (
        "A car traveled 120 miles in 2 hours. What was the {} speed of the car in miles per hour?",
        "average",
        "60",
        "top",
    ),
    "a day not listed": (
        "It rained 9 inches in all on Monday and Tuesday. It rained 4 inches on Monday {}. How "
        "much did it rain on Tuesday?",
        "",
        "5",
        "and 2 inches on Friday",
    ),
    "lost twice": (
        "Ida got 20 plums. Rob got 30 plums and ate 4 of them. How many more plums {}?",
        "did Rob get than Ida",
        "10",
        "does Rob have now than Ida",
    ),
    "those who stay": (
        "There are 30 geese on a pond. {} geese flew away. How many more geese stayed than flew "
        "away?",
        "8",
        "14",
        "Some",
    ),
    "eaten and left": (
        "Ida bought 9 pies. The boys ate {} of the pies. How many more pies were eaten than are "
        "left?",
        "7",
        "5",
        "some",
    ),
    "the second basket": (
        "Rob has 50 pears. He puts them into {} baskets. There are 20 pears in the first basket. "
        "How many more pears are there in the second basket than the first?",
        "two",
        "10",
        "three",
    ),
    "equal starts": (
        "Ida and Rob have {} stamps. Ida loses 4 stamps. Rob buys 6 more stamps. How many more "
        "stamps does Rob have than Ida now?",
        "the same number of",
        "10",
        "some",
    ),
    "today": (
        "Ida used 7 eggs this morning and 5 eggs {}. She used 9 eggs yesterday. How many eggs did "
        "she use today?",
        "in the afternoon",
        "12",
        "some time later",
    ),
    "the remaining": (
        "A cook served half of the soup. Then he froze the {} 6 liters of soup. How many liters of "
        "soup did he start with?",
        "remaining",
        "12",
        "",
    ),
    "a stock not asked for": (
        "There are 20 books on a shelf. Ida put {} more books on the shelf in the morning and 3 "
        "more in the evening. How many books did Ida put on the shelf?",
        "6",
        "9",
        "some",
    ),
    "the means of a gain": (
        "Rob had $20. Later he {} and got another $6. How much money does he have?",
        "did some chores",
        "26",
        "bought some toys",
    ),
    "a note": (
        "Bought 200 shares at $10, sold {} at $12. Net profit?",
        "",
        "400",
        "some",
    ),
    "a note of a short": (
        "Shorted 50 shares at $30 and covered {} at $28. Profit in dollars?",
        "",
        "100",
        "some",
    ),
    "a note of a plan": (
        "I want to risk $200 with entry at $50 and stop at {}. How many shares?",
        "$48",
        "100",
        "$2",
    ),
}


@pytest.mark.parametrize(("story", "sound", "answer", "spoilt"), TWINS.values(), ids=TWINS)
def test_only_the_sound_twin_is_answered(story, sound, answer, spoilt):
    assert solve(story.format(sound)).answer == answer
    assert solve(story.format(spoilt)).answer is None
