"""Turns of English that the grammar must read, each with the trap that would misread it."""

import pytest

from aura.knowledge.solve.solver import solve

ANSWERED = {
    "a fronted phrase with no comma": (
        "At the harvest fair 4 girls and 7 boys won ribbons. How many children won ribbons?",
        "11",
    ),
    "two sentences run together": (
        "Ida has 6 kites Rob has 5 kites. How many kites do they have in all?",
        "11",
    ),
    "an aside about a person": (
        "Rob, captain of the chess club, had 9 pens. He lost 2. How many pens does he have left?",
        "7",
    ),
    "a verb used as a noun": (
        "Ida made 30 pies for the town's bake sale. She sold 12. How many pies are left?",
        "18",
    ),
    "a comparative that only describes": (
        "Ida has 5 hats. Her older brother has 8 hats. How many hats do they have in all?",
        "13",
    ),
    "a can that is no verb": (
        "Each can holds 4 balls. How many balls are in 6 cans?",
        "24",
    ),
    "tons that are a unit": (
        "A barge had 90 tons of coal. It unloaded 35 tons of coal. How many tons of coal are left?",
        "55",
    ),
    "a hyphenated adjective": (
        "Ida has 14 star-shaped beads. She loses 5. How many beads does she have left?",
        "9",
    ),
    "a code with a digit": (
        "Rob had 30 songs on his MP3 player. He deleted 4. How many songs does he have left?",
        "26",
    ),
    "a unit between commas": (
        "Ida had $30. She spent $12. How much money, in dollars, does she have left?",
        "18",
    ),
    "a quarter among coins": (
        "Ida has a quarter, 2 dimes and 3 nickels. How many cents does she have?",
        "60",
    ),
    "let go": ("Rob had 12 moths. He let 5 go. How many moths does he have left?", "7"),
    "stands at": (
        "Ida stands at 60 inches. Rob is 4 inches taller than Ida. How tall is Rob?",
        "64",
    ),
    "the two": (
        "Ida has 6 kites and Rob has 9 kites. How many kites do the two have altogether?",
        "15",
    ),
    "a question with no verb": (
        "There are 6 red kites and 9 blue kites. How many kites in all?",
        "15",
    ),
    "the amount that was paid": (
        "Ida bought 4 mugs for $6 each. What is the total amount she paid?",
        "24",
    ),
    "a ratio of things with verbs": (
        "A stall sold 35 red kites. The ratio of red kites sold to blue kites sold was 7:2. "
        "How many blue kites did the stall sell?",
        "10",
    ),
    "a difference between places": (
        "Ida has 4 plums in a bowl and 11 plums in a bag. "
        "What is the difference between the number of plums in the bag and in the bowl?",
        "7",
    ),
    "the difference of the only two": (
        "An oak is 31 feet tall. An elm is 24 feet tall. What is the height difference?",
        "7",
    ),
    "a part, and the whole that it is from": (
        "Ida sold 12 stamps from her collection of 40. How many stamps does she have left?",
        "28",
    ),
    "a price after each": ("Rob bought 3 lamps each for $7. How much did he spend?", "21"),
    "for a week": ("Ida eats 3 plums a day for a week. How many plums does she eat?", "21"),
    "a way back that adds": (
        "Rob walked 3 miles to a lake. Then he walked 4 miles back home. "
        "How many miles did he walk in all?",
        "7",
    ),
    "a headcount": (
        "Rob and his 3 friends each ate 5 plums. How many plums did they eat in all?",
        "20",
    ),
    "people who are doing something": (
        "There are 6 girls folding 4 cranes each. How many cranes do they fold in all?",
        "24",
    ),
    "sorts without their noun": (
        "Ida baked some pies. She baked 3 cherry, 4 lemon and 5 peach. How many pies did she bake?",
        "12",
    ),
    "each with": ("Rob has 4 jars, each with 9 beads. How many beads does he have?", "36"),
    "a pronoun for a trade": (
        "A potter made 60 bowls. He sold 22 of them and bought 9 new bowls. How many more "
        "bowls did the potter sell than those he bought?",
        "13",
    ),
    "either way of losing": (
        "Lia got a tin of 90 beads for her birthday. At the end of the summer she only had 31"
        " left. How many beads had been lost or given away?",
        "59",
    ),
    "two deeds": (
        "Lia sent 12 letters and received 7 letters. How many letters did she send and "
        "receive in all?",
        "19",
    ),
    "a rate in the asked phrase": (
        "Kai can type 35 words per minute. Lia can type 42 words per minute. How many more "
        "words per minute can Lia type than Kai?",
        "7",
    ),
    "a deed as the standard": (
        "Lia spent 30 minutes reading and 18 minutes drawing. How many more minutes did she "
        "spend reading than drawing?",
        "12",
    ),
    "that is more than": (
        "Lia solved 27 puzzles this week. That is 9 more than she solved last week. How many "
        "puzzles did she solve last week?",
        "18",
    ),
    "a book with chapters": (
        "Kai has a box with 24 crayons. He loses 6. How many crayons does he have left?",
        "18",
    ),
    "containing": (
        "Kai has a bag containing 24 nuts. He eats 6 nuts. How many nuts does he have left?",
        "18",
    ),
    "a price inside a purpose": (
        "Kai is saving up to buy a bike that costs $120. He has $45. How much more money does"
        " he need?",
        "75",
    ),
    "a goal": (
        "Kai's goal is to collect 50 cans. He has collected 32 cans. How many more cans does "
        "he need to collect?",
        "18",
    ),
    "an order": (
        "The coach told Kai to swim 40 laps. He swam 25 laps. How many more laps does he have"
        " to swim?",
        "15",
    ),
    "one and the other": (
        "Lia bought two albums. One had 30 photos and the other had 45. How many photos are "
        "there in all?",
        "75",
    ),
    "a month of so many days": (
        "Kai earns $20 a day. How much does he earn in a 30-day month?",
        "600",
    ),
    "two counted subjects": (
        "A pen costs $2 and a pad costs $5. How much do 3 pens and 2 pads cost?",
        "16",
    ),
    "of which": (
        "Lia picked 14 roses, of which 5 were red. How many roses were not red?",
        "9",
    ),
    "a length after its noun": (
        "A ribbon 60 cm long is cut into 5 equal pieces. How long is each piece?",
        "12",
    ),
    "shared in a ratio": (
        "Kai and Lia shared 35 marbles in the ratio 2:5. How many marbles did Lia get?",
        "25",
    ),
    "for every, with two finders": (
        "For every 3 shells Kai found, Lia found 5. Kai found 12 shells. How many shells did "
        "Lia find?",
        "20",
    ),
    "so many for a price": (
        "Apples are sold at 3 for $2. How much do 12 apples cost?",
        "8",
    ),
    "a price at so much each": (
        "What is the cost of 6 pens at $3 each?",
        "18",
    ),
    "a headcount that shares": (
        "Lia divides 24 grapes equally between herself and her 3 friends. How many grapes "
        "does each person get?",
        "6",
    ),
    "in a row": (
        "Kai planted 5 rows of tulips, with 6 tulips in a row. How many tulips did he plant?",
        "30",
    ),
    "a counted subject with each": (
        "Three friends each have 7 cards. How many cards do they have between them?",
        "21",
    ),
    "a whole that sets the scene": (
        "In a class of 28 students, 13 are boys. How many girls are in the class?",
        "15",
    ),
    "catching up": (
        "Kai has 14 stamps. Lia has 9 stamps. How many more stamps does Lia need to have as "
        "many as Kai?",
        "5",
    ),
    "all but": (
        "Kai had 15 comics. He sold all but 4. How many comics did he sell?",
        "11",
    ),
    "plus": (
        "Lia has 5 red pens, plus 3 blue pens. How many pens does she have?",
        "8",
    ),
    "by whom": (
        "Lia collected 26 shells, while her brother collected only 11. How many more shells "
        "were collected by Lia than by her brother?",
        "15",
    ),
    "belonging": (
        "Altogether, Kai and Lia have 30 cards. If 12 belong to Kai, how many belong to Lia?",
        "18",
    ),
    "lesser": (
        "A frog, a toad and a flea had a jumping contest. The frog jumped 19 inches. The toad"
        " jumped 10 inches farther than the frog and the flea jumped 4 inches lesser than the"
        " toad. How far did the flea jump?",
        "25",
    ),
    "a half of one's own": (
        "Ida has $40. Rob has $6. Ida gives half the money to Rob. How much does Rob have now?",
        "26",
    ),
    "a time for both deeds": (
        "9 girls went rowing on Monday and 7 girls went rowing on Friday. 2 girls went hiking"
        " on Friday. How many more girls went rowing than hiking on Friday?",
        "5",
    ),
    "each time": (
        "Kai drinks 2 cups of water each time he runs. He runs 6 times. How many cups of "
        "water does he drink?",
        "12",
    ),
    "a capacity with a bound": (
        "A van can hold up to 8 people. How many vans are needed for 20 people?",
        "3",
    ),
    "a serving that is so many": (
        "A serving is 12 nuts. How many servings are in 48 nuts?",
        "4",
    ),
    "so that none is over": (
        "Kai has 29 mugs. He wants to put them into 4 boxes with the same number in each box."
        " How many more should he buy so he does not have any extra?",
        "3",
    ),
    "places with letters, and a rough sum": (
        "Town A has 1,250 people and Town B has 980 people. About how many people live in the"
        " two towns?",
        "2230",
    ),
    "a place that only the comparison gives": (
        "There are 4 times as many cats as dogs at the shelter. If there are 6 dogs, how many"
        " cats are there?",
        "24",
    ),
    "on both days": (
        "Kai collected 17 eggs on Monday. On Tuesday, he collected 6 more than on Monday. How"
        " many eggs did he collect on both days?",
        "40",
    ),
    "a share of a counted holding": (
        "Kai spent 2/5 of his $50 on a game. How much did he spend?",
        "20",
    ),
    "leaving him with": (
        "Kai gave away 8 stickers, leaving him with 15. How many stickers did he have to "
        "begin with?",
        "23",
    ),
    "bringing his total to": (
        "Kai bought 6 more fish, bringing his total to 20. How many fish did he have before?",
        "14",
    ),
    "each of several who are named": (
        "Lia, Kai and Ned equally shared 27 sweets. How many sweets did each of them get?",
        "9",
    ),
    "a mile in so many minutes": (
        "Kai can run a mile in 8 minutes. How long will it take him to run 3 miles?",
        "24",
    ),
    "a possessor without its noun": (
        "Kai's plant is 14 inches tall. Lia's is 9 inches tall. How much taller is Kai's "
        "plant than Lia's?",
        "5",
    ),
    "cutting a thing of some length": (
        "Lia cut a 36-inch ribbon into 4-inch pieces. How many pieces did she get?",
        "9",
    ),
    "each one having": (
        "Tess was placing her pens into rows with 6 pens in each row. She had 9 packs of pens"
        " each one having 8 pens. How many rows could she make?",
        "12",
    ),
    "several contents for each": (
        "Tess has 7 bags with 6 pens and 4 pads in each bag. How many pens does she have?",
        "42",
    ),
    "some who get off": (
        "There were 52 people on a ferry. At the pier some people got off the ferry. Then "
        "there were 30 people left on the ferry. How many people got off the ferry at the "
        "pier?",
        "22",
    ),
    "some that are somewhere": (
        "Some red tiles and 8 blue tiles are in a box. If there are a total of 20 tiles in "
        "the box, how many red tiles are in the box?",
        "12",
    ),
    "if shared equally": (
        "There are 12 figs and 4 girls. How many figs does each girl get if shared equally?",
        "3",
    ),
    "a name for the counted thing": (
        "Kai has 3 more than 2 times the number of Oreos Ned has. Ned has 5 Oreos. How many "
        "Oreos does Kai have?",
        "13",
    ),
    "one and the other as subjects": (
        "Kai has two dogs. One weighs 20 pounds. The other weighs 30 pounds. How much do the "
        "dogs weigh together?",
        "50",
    ),
    "a ratio after and": (
        "A choir has 100 children. The ratio of boys to girls is 3:2. How many boys does it have?",
        "60",
    ),
    "deeds as subjects": (
        "Washing the car takes 15 minutes and cleaning the garage takes 25 minutes. How many "
        "minutes does it take in all?",
        "40",
    ),
    "a 3rd": (
        "Kai has 12 figs. He gives away a 3rd of them. How many are left?",
        "8",
    ),
    "made of": (
        "Each panel is made of 3 sheets. How many sheets are in 5 panels?",
        "15",
    ),
    "one Monday": (
        "One Monday he sees 70 birds. The next day he sees 20 birds. How many birds does he "
        "see in all?",
        "90",
    ),
    "every so many weeks, fronted": (
        "Every two weeks she spends $40 on lunch. How much does she spend in 6 weeks?",
        "120",
    ),
    "a regular participle": (
        "A fruit seller had 450 mangoes. 35 of them got spoiled and he sold 300. How many "
        "mangoes are still with him?",
        "115",
    ),
    "in one row": (
        "There are 36 students in a class. They are arranged in 4 equal rows. How many "
        "students are there in one row?",
        "9",
    ),
    "of length": (
        "A rope of length 24 m is cut into 6 equal pieces. Find the length of each piece.",
        "4",
    ),
    "had so many checked out": (
        "A library had 37 books checked out on Monday and 21 checked out on Tuesday. How many"
        " books were checked out total?",
        "58",
    ),
    "has as the question's verb": (
        "Rob has eleven kites. Ida has four more kites than Rob. How many kites has Ida?",
        "15",
    ),
    "in rows of": (
        "The band has 48 members. They march in rows of 6. How many rows are there?",
        "8",
    ),
    "so many to a package": (
        "We need 60 cups for the party. Cups come 12 to a package. How many packages should "
        "we buy?",
        "5",
    ),
    "nights as days": (
        "Lia's book has 96 pages. If she reads 8 pages a night, how many nights will it take "
        "her to finish it?",
        "12",
    ),
    "a range of days": (
        "Ida ran 2 miles on Monday, 3 miles on Tuesday and 4 miles on Friday. How many miles "
        "did she run from Monday to Friday?",
        "9",
    ),
    "a pronoun for the sentence's own subject": (
        "Al has 4 figs. Bo has twice as many figs as Al. If Bo sells 3 of his figs, how many "
        "does he have left?",
        "5",
    ),
    "a name with another pronoun than usual": (
        "Micah drank 2 cups of tea. Then she drank 3 cups of tea. How many cups of tea did "
        "she drink in all?",
        "5",
    ),
    "left with somebody": (
        "Al has 5 pens. Bo has 9 pens. Bo loses 2 pens. How many pens are left with Bo?",
        "7",
    ),
    "a bare number after a price": (
        "Ida charges $5 per cake. She sold 4 on Monday and 2 on Friday. How much money did "
        "she make?",
        "30",
    ),
    "each in his own place": (
        "Al has 7 fish in his tank. Bo has 3 more fish than Al in his tank. How many fish "
        "does Bo have?",
        "10",
    ),
    "a share of a class of so many": (
        "Half of a class of 30 pupils are girls. How many girls are there?",
        "15",
    ),
    "a relative clause before its sentence": (
        "Lia, who has 12 dolls, gives 3 of them to her sister. How many dolls does she have left?",
        "9",
    ),
    "an article as one in a purpose": (
        "It costs $3 to rent a bike for an hour. How much does it cost to rent a bike for 4 hours?",
        "12",
    ),
    "than he did": (
        "Kai planted 15 trees, and Lia planted 5 more trees than he did. How many trees did "
        "both of them plant?",
        "35",
    ),
    "was given": (
        "Kai was given $20 by his aunt and $15 by his uncle. How much money was he given?",
        "35",
    ),
    "a list after a colon": (
        "Kai bought the following: 3 pens, 4 pads and 2 rulers. How many items did he buy?",
        "9",
    ),
    "a comparison in apposition": (
        "Lia has 18 stickers, 6 more than Kai has. How many stickers does Kai have?",
        "12",
    ),
    "each cut into": (
        "Kai ordered 3 pizzas, each cut into 8 slices. How many slices are there?",
        "24",
    ),
    "sort for sort": (
        "There are 3 red balls for every 2 blue balls in a box. If there are 12 red balls, "
        "how many blue balls are there?",
        "8",
    ),
    "a title that settles the pronoun": (
        "Ms. Warren had 9 pens. She lost 2. How many pens does she have left?",
        "7",
    ),
    "the second one of a series": (
        "The first jar holds 9 glass beads. The second one holds 4 more than the first. How "
        "many glass beads are in the second jar?",
        "13",
    ),
    "a cause that comes before the holding": (
        "Al has 30 nails because he bought 8. How many nails did he have at first?",
        "22",
    ),
    "each side": (
        "Each side of a square is 5 cm long. What is the perimeter of the square?",
        "20",
    ),
    "sides in a relative clause": (
        "Al has a tray that was 15 inches long and 6 inches wide. Find its area.",
        "90",
    ),
    "so many by so many": (
        "A rug measures 8 by 3 m. What is its area?",
        "24",
    ),
    "a participle between subject and verb": (
        "A man selling pies has 20 pies. He sells 6. How many pies does he have left?",
        "14",
    ),
    "a wish for somebody else": (
        "Ida wants Rob to read 20 pages. He has read 12 pages. How many more pages does he "
        "need to read?",
        "8",
    ),
    "boxes that hold so many": (
        "Ida has 63 books. She packs them in boxes that hold 9 books. How many boxes does she"
        " need?",
        "7",
    ),
    "what somebody is": (
        "Tom found 4 shells. He was the best swimmer in his class. Then he found 7 more "
        "shells. How many shells did he find in all?",
        "11",
    ),
    "a year": (
        "A shop sold 40 kites in 2019 and 25 kites in 2020. How many more kites did it sell "
        "in 2019 than in 2020?",
        "15",
    ),
    "over so many weeks": (
        "Ida saves $4 a week. How much does she save over 6 weeks?",
        "24",
    ),
    "one price for a list": (
        "Al had $50. He bought a hat and a cap for $15. How much money does he have left?",
        "35",
    ),
    "a number after a place's name": (
        "In Oslo 5 boys and 3 girls skate. How many children skate?",
        "8",
    ),
    "was lent": (
        "Al had 20 cards. He was lent 5 cards. How many cards does Al have?",
        "25",
    ),
    "once, as after": (
        "Al had 30 pens once he had lost 5. How many did he have at first?",
        "35",
    ),
    "one who arrives": (
        "There are 14 people on a bus. A woman gets on. 3 people get off. How many people are"
        " on the bus?",
        "12",
    ),
    "another, with no noun": (
        "Al has a pen. He buys another. Then he buys 3 more. How many pens does he have?",
        "5",
    ),
    "another mile in a list": (
        "Al ran 9 miles on Monday and another mile on Tuesday. He ran 3 miles on Friday. How "
        "many miles did he run?",
        "13",
    ),
    "one that goes": (
        "Ida has 9 plums. She buys 2 more. A plum rolls away. How many does she have?",
        "10",
    ),
    "the last part of a total, after a deed": (
        "Ola spent $20 on books, some money on pens, and $5 buying lunch. She spent a total "
        "of $40. How much did she spend on pens?",
        "15",
    ),
    "a rate for the outsize thing itself": (
        "Each jumbo box holds 12 pens. Al has 3 jumbo boxes. How many pens does he have?",
        "36",
    ),
    "each recalls the outsize things": (
        "Al has 3 giant pumpkins. Each pumpkin weighs 5 pounds. How much do they weigh in all?",
        "15",
    ),
    "a rate needed for a stated goal": (
        "Ola needs to read 60 pages in 5 days. How many pages per day does she need to read?",
        "12",
    ),
    "a rate needed to finish a whole": (
        "A book has 60 pages. Ola has 5 days to read it. How many pages must she read each "
        "day to finish the book?",
        "12",
    ),
    "a noun used as a verb": (
        "A machine corks 40 bottles a minute. How many bottles does it cork in 3 minutes?",
        "120",
    ),
    "a participle that describes": (
        "Ida threw out 6 wilted tulips and 3 wilted roses. How many flowers did she throw out?",
        "9",
    ),
    "a second subject with no verb": (
        "8 swans landed on Monday and 5 on Tuesday. How many swans landed in all?",
        "13",
    ),
    "a second deed after than": (
        "Ida pressed 21 leaves and framed 8 leaves. How many more leaves did she press than frame?",
        "13",
    ),
    "a time that lacks its noun": (
        "Rob ran 9 laps before lunch and 4 after. How many more laps did he run before lunch "
        "than after?",
        "5",
    ),
    "a number that names a week": (
        "Ida sold 9 hats in week one and 6 hats in week two. How many hats did she sell in all?",
        "15",
    ),
    "a list in a fronted clause": (
        "After spending $8 on a cap and $6 on a mug Rob has $9 left. How much did he have at "
        "first?",
        "23",
    ),
    "a list with no commas": (
        "Ida has 4 plums 3 pears and 6 figs. How many fruits does she have?",
        "13",
    ),
    "has got": (
        "Rob has got 9 pens. He loses 2. How many pens has he got now?",
        "7",
    ),
    "a verb after a relative clause": (
        "The kite she wants costs $30. Ida has $12. How much more money does she need?",
        "18",
    ),
    "a slip of the pen": (
        "Ida has 9 pens. Rob has 4 pens. How many more pens does Ida have then Rob?",
        "5",
    ),
    "a clock time": (
        "Ida sold 9 pies before 3 p.m. and 4 pies after 3 p.m. How many pies did she sell in all?",
        "13",
    ),
    "a direction to the pupil": (
        "Ida had 9 pens and lost 2. Can you tell how many pens she has left? Show your work.",
        "7",
    ),
    "a question word in its place": (
        "Ida had 9 pens and lost 2. She has how many pens left?",
        "7",
    ),
    "a blank to fill": (
        "Ida had 9 pens and lost 2. Ida has ___ pens left.",
        "7",
    ),
    "two lists paired off": (
        "Ida and Rob have 3 and 5 pens respectively. How many more has Rob than Ida?",
        "2",
    ),
    "a fronted phrase before two clauses": (
        "At the picnic 8 guests ate pie and 5 ate cake. How many guests ate pie?",
        "8",
    ),
    "a comparative that is a noun": (
        "A vacuum cleaner costs $90. How much do 2 vacuum cleaners cost?",
        "180",
    ),
    "by how much": (
        "Ida is 140 cm tall. Rob is 125 cm tall. By how much is Ida taller than Rob?",
        "15",
    ),
    "a price in brackets": ("Ida bought 3 pens ($2 each). How much did she spend?", "6"),
    "a verb after what is in each": (
        "Ida bought 4 bags with 5 figs each and ate 3 figs. How many figs are left?",
        "17",
    ),
    "a third with no noun": (
        "There were 24 crows in a tree. A third flew away. How many crows are left?",
        "16",
    ),
    "has as a contraction": (
        "Rob had 20 fish. He's sold 5 fish. How many fish does Rob have now?",
        "15",
    ),
    "cups that measure nothing": (
        "Ida washed 28 plates and 12 cups. How many things did she wash?",
        "40",
    ),
    "a fronted place that the next clause replaces": (
        "At school Ida ate 3 figs and she ate 4 figs at home. She ate 2 more figs at school. "
        "How many figs did she eat at school?",
        "5",
    ),
    "names with no comma": (
        "Ida has 4 pies. Rob has 3 pies. Sol has 2 pies. How many pies do Ida Rob and Sol have?",
        "9",
    ),
    "an animal with no plural": (
        "Rob caught 3 perch and 4 big crabs. He caught 2 more crabs. How many crabs did he catch?",
        "6",
    ),
    "a further object after what is in each": (
        "A cafe had 5 booths with 4 people in each and 7 people at the counter. How many people "
        "were in the cafe?",
        "27",
    ),
    "times with no article": (
        "Ida has 4 times number of pens Rob has. Rob has 3 pens. How many pens does Ida have?",
        "12",
    ),
    "each with, and no comma": (
        "Ida bought 2 boxes each with 5 pens. How many pens did she buy?",
        "10",
    ),
    "a capital with no stop before it": (
        "Ida opened a stall On Monday she sold 9 pies On Friday she sold 4 pies How many more "
        "pies did she sell on Monday than on Friday?",
        "5",
    ),
    "a lost apostrophe": (
        "Ida is 8 years old. Rob is twice Idas age. How old is Rob?",
        "16",
    ),
    "one time for two deeds": (
        "Ida won 15 games on Monday and 11 games on Friday. She lost 4 games on Monday. How "
        "many more games did she win than lose on Monday?",
        "11",
    ),
    "a rate after a list": (
        "Rob eats 3 figs in the morning and 2 figs at night each day. How many figs does he eat "
        "in 4 days?",
        "20",
    ),
}

REFUSED = {
    "a difference among three": "An oak is 31 feet tall. An elm is 24 feet tall. "
    "A fir is 9 feet tall. What is the height difference?",
    "a difference on another scale": "An oak is 31 feet tall. An elm is 24 feet tall. "
    "What is the age difference?",
    "a way back that may undo": "Rob walked 7 miles to a lake. Then he walked 4 miles back. "
    "How far is he from home?",
    "two directions": "Rob walked 3 miles north and 4 miles east. How far is he from the start?",
    "an aim that is no holding": "Ida wants to make sure she has 20 plums. She has 6 plums. "
    "How many plums do they have in all?",
    "an aim that sets an amount": "Ida weighs 60 pounds. Rob weighs 40 pounds. "
    "How many 5-pound bricks does Rob need to make their weights equal?",
    "an estimate": "Ida has 61 plums and 4 bags. About how many plums go in each bag?",
    "a condition that adds": "A lake is 4 miles away. How far does Rob walk if he wants to return?",
    "an aside with an amount": "Rob, owner of twice as many, had 9 pens. He lost 2. "
    "How many pens does he have left?",
    "a denied sort": "A shop has 5 birds that sing and 9 birds that do not sing. "
    "How many birds do not fly?",
    "two deeds done to the same things": (
        "Ida washed 9 cups and dried 4 cups. How many cups did she wash and dry?"
    ),
    "a fee beside a rate": (
        "Rob pays 4 tokens plus 2 tokens per ride. How many tokens does he pay for 3 rides?"
    ),
    "a running total": (
        "Ida ran 3 miles on Monday. By Friday she had run 10 miles. How many miles did she "
        "run in all?"
    ),
    "a missing factor": (
        "Rob has times as many hats as Ida. Ida has 4 hats. How many hats does Rob have?"
    ),
    "an uncounted member of a list": (
        "Ida has 3 red mugs, 5 blue mugs and white mugs. How many mugs does she have?"
    ),
    "an uncounted deed before the numbers": (
        "Ida painted several mugs on Monday. She painted 6 mugs on Friday. How many mugs did "
        "she paint in all?"
    ),
    "a time between others": (
        "Ida sold 4 pies in the morning, 5 pies in the afternoon and 6 pies in the evening. "
        "How many pies did she sell after the morning?"
    ),
    "so many on both days": ("Kai read 12 pages on both days. How many pages did he read?"),
    "a deed done to what another got": (
        "Ida picked 9 figs and ate 4 figs. How many figs did she pick and eat?"
    ),
    "giving with no object": ("Rob has 9 figs. He gives to Ida. How many figs does he have?"),
    "coming inside": (
        "There were 9 cats outside. 2 cats came inside. How many cats are outside now?"
    ),
    "a total that may be either person's": (
        "Ida has 14 fish. Jo gave Ida 6 fish, bringing her total to 20. How many fish does Jo have?"
    ),
    "a particle that turns a gain": (
        "Rob had 20 figs. He picked out 6 figs. How many figs does he have now?"
    ),
    "cut short after let": ("Rob had 12 moths. He let"),
    "part of a range of days": (
        "Ida ran 2 miles on Monday, 3 miles on Tuesday, 4 miles on Friday and 5 miles on "
        "Sunday. How many miles did she run from Monday to Friday?"
    ),
    "all day beside a number of hours": (
        "Ida earns $9 an hour. She worked 2 hours on Monday and all day on Friday. How much "
        "did she earn?"
    ),
    "paid for with others": ("Kai spent $40 on 5 books and a pen. How much did each book cost?"),
    "only, in a question": (
        "There are 9 boys. 6 like tea and 5 like milk. How many boys like only tea?"
    ),
    "a span that holds a day": (
        "Ida ran 10 miles from Monday to Friday. She ran 3 miles on Tuesday. How many miles "
        "did she run in all?"
    ),
    "a thought that may be false": (
        "Kai thought he had 9 pens. He lost 2. How many pens does he have?"
    ),
    "a capacity that need not be reached": (
        "A bus can hold up to 40 people. How many people are on 3 buses?"
    ),
    "a sum of a holding and a loss": ("Kai has 9 pens. He loses 2. How many is that in all?"),
    "part of a headcount": (
        "Kai and his 3 friends each have 5 pens. How many pens do his friends have?"
    ),
    "an apposition after a list": (
        "Al sold 8 red hats and 5 blue hats, 2 more than Bo sold. How many hats did Bo sell?"
    ),
    "a joint count that may have lost a number": (
        "A bowl has 5 figs and plums. Al eats 3 of the fruits. How many fruits are left?"
    ),
    "a sort with no count": (
        "A bag has red, blue and green balls. There are 6 red balls and 4 blue balls. How "
        "many balls are in the bag?"
    ),
    "a noun that looks like a verb": (
        "Al bought 8 books about dogs and books about trains. How many books did he buy?"
    ),
    "a pluperfect after a present holding": (
        "Al has 30 nails. Bo had given him 8. How many nails does Al have now?"
    ),
    "both of two people": (
        "Both Al and Bo have 8 pens. Cy has 5 pens. How many pens do they have in all?"
    ),
    "a transfer in a relative clause": (
        "Al had 30 books. He lent 8 to Bo, who returned them. How many books does Al have now?"
    ),
    "a side that is no route": (
        "Each side of a pond is 9 miles. It takes Al 20 minutes to swim 1 mile. How many "
        "minutes does it take to swim around the pond?"
    ),
    "years that bound a rate": (
        "Ida planted 4 trees in 2010. She plants 2 trees each year. How many trees will she "
        "have planted in 2015?"
    ),
    "a wish that was not met": (
        "Al had 30 figs. He wanted to eat 5 but ate 3. How many does he have left?"
    ),
    "what could have been": ("Al had 30 figs. He could have eaten 5. How many does he have left?"),
    "so did another": ("Al had 30 figs. He ate 5, and so did Bo. How many figs are left?"),
    "a state that is found": ("Al had 20 cards. He found 5 missing. How many cards does he have?"),
    "a level that is reached": (
        "A plant was 9 inches tall. It grew to 14 inches. How tall is it now?"
    ),
    "a margin": ("Al had 20 points. He won by 5 points. How many points does he have now?"),
    "a gain that is undone": (
        "Al had 30 pens. He bought 5, which he gave to Bo. How many does he have now?"
    ),
    "a loss that is undone": (
        "Al had 30 pens. He lost 5 but got them back. How many does he have?"
    ),
    "money that was only not spent": ("Al had $30. He saved $5 on a hat. How much does he have?"),
    "a denied comparison": (
        "Al has 12 pens. Bo does not have twice as many. How many pens does Bo have?"
    ),
    "others than nothing": (
        "Al has 12 red pens and 5 blue pens. How many other pens does he have?"
    ),
    "what is missing": ("Each box is missing 5 pens. There are 7 boxes. How many pens are there?"),
    "somebody who joins the counted": (
        "There are 4 boys at a park. Al joins them. 3 more boys come. How many boys are there?"
    ),
    "two prices in one clause": ("Al buys 10 pens at $2 Rob sells pens at $3 each. How much?"),
    "one that was stolen": (
        "Al had 9 pens. They were all stolen. He bought 3 more. How many pens does Al have?"
    ),
    "pay with no amount": (
        "Al had $9. He was paid for his work. He spent $3. How much does he have?"
    ),
    "company that is not counted": (
        "There are 2 boys and 3 girls in a van with their teacher. How many people are in the van?"
    ),
    "a host who may share too": (
        "Al shares 12 figs equally with his 3 friends. How many figs does each of them get?"
    ),
    "a name among counts": ("Al and 2 boys and 3 girls play tag. How many children play tag?"),
    "a part of a total with no doer": (
        "Ola spent 20 minutes doing dishes, 10 minutes washing the car, some time painting "
        "her fence, and 25 minutes doing sums. She spent a total of 90 minutes. How many "
        "minutes did she spend painting her fence?"
    ),
    "a part of a total told as a cost": (
        "Ola spent $20 on books and some money on pens. Lunch cost $5. She spent a total of "
        "$40. How much did she spend on pens?"
    ),
    "a part of a total by another verb": (
        "Ola walked 3 miles on Monday and some miles on Tuesday. She ran 2 miles on Friday. "
        "She walked a total of 9 miles. How many miles did she walk on Tuesday?"
    ),
    "double things under a plain rate": (
        "A door has 3 hinges. A barn has 4 double doors. How many hinges are there in the barn?"
    ),
    "double things before a plain rate": (
        "A barn has 4 double doors. Each door has 3 hinges. How many hinges are there in the barn?"
    ),
    "triple things under a plain rate": (
        "Each cone has 2 scoops. Al buys 3 triple cones. How many scoops does he buy?"
    ),
    "twin things under a plain rate": (
        "Each pack has 6 rolls. Al buys 3 twin packs. How many rolls does he buy?"
    ),
    "jumbo things under a plain rate": (
        "Each box holds 12 pens. Al has 3 jumbo boxes. How many pens does he have?"
    ),
    "half-size things under a plain rate": (
        "Each box holds 12 pens. Al has 3 half-size boxes. How many pens does he have?"
    ),
    "king-size things at a plain price": (
        "A muffin costs $4. Al buys 3 king-size muffins. How much does he pay?"
    ),
    "outsize things in the question": ("A box holds 12 pens. How many pens are in 3 jumbo boxes?"),
    "a needed rate beside an unused record": (
        "The record is 900 yards. Ola has 300 yards with 5 games left. How many yards per "
        "game does she need to average to beat the record?"
    ),
    "a needed rate beside an unused length": (
        "The trail is 90 miles. Ola has walked 30 miles in 5 days. How many miles per day "
        "must she walk to finish the trail?"
    ),
    "a needed rate from what is held": (
        "Ola has 300 points with 5 games left. How many points per game does she need to "
        "average to win?"
    ),
    "a needed rate from what is done": (
        "Ola has read 60 pages in 5 days. How many pages per day does she need to read to "
        "finish the book?"
    ),
    "hours between clock times": (
        "Rob read from 3 pm to 5 pm, and then for 2 more hours. How many hours did he read?"
    ),
    "a list that goes on inside a relative clause": (
        "Ida bought 9 buns from a man who had iced 30 today and 20 at night. How many buns did "
        "he ice?"
    ),
    "a second group after each of": (
        "Rob put 2 bells on each of 5 cows and 3 goats. How many bells did he put on the goats?"
    ),
    "a part with no verb": ("40 apples fell on the lawn, 12 in the mud. How many apples fell?"),
    "a hope": ("Ida has 9 pens. She hopes she will get 4 more. How many pens does she have?"),
    "more people in brackets": (
        "Ida invited 9 friends (with their parents). How many people did she invite?"
    ),
    "a birthday that adds nobody": (
        "A class has 20 pupils. 4 pupils were born in May. How many pupils are in the class?"
    ),
    "lists that do not pair off": (
        "Ida has 3 and 5 pens and pads respectively. How many pads does she have?"
    ),
    "nobody in the question": (
        "A pie had 12 slices. Ida ate 2 slices and Rob ate 3. How many slices did nobody eat?"
    ),
    "a deed of nobody": (
        "Rob had 20 pens. No friend gave him 5 pens. How many pens does he have now?"
    ),
    "a deed that is only considered": (
        "Rob had 20 pens. He considered selling 5. How many pens does he have now?"
    ),
    "an amount that is another's too": (
        "Rob has 5 pens. Like Sol, Ida has 3 pens. How many pens do they have?"
    ),
    "a way that is gone twice": (
        "Rob ran 5 miles to and from school. He then ran 3 miles. How many miles did he run?"
    ),
    "a flat price beside a rate": (
        "Rob pays $5 for entry and $2 for parking per hour. He stays 3 hours. How much does he pay?"
    ),
    "two sorts after as": (
        "Rob has 3 red hats and 9 blue hats, and as many white hats as red and blue combined. "
        "How many hats does he have?"
    ),
    "two colours in one count": (
        "Rob saw 4 red and blue birds and 3 tan birds. How many red birds did he see?"
    ),
    "what some of the things do": (
        "Rob bought 10 toys and 3 needed batteries. How many things did Rob buy?"
    ),
    "what all of them took": ("A tray had 30 buns. All 9 of us took 2. How many buns are left?"),
    "pieces that are fitted": (
        "A jigsaw has 500 pieces. Rob fitted 130 and Ida fitted 215. How many pieces does the "
        "jigsaw have now?"
    ),
    "two prices with no comma": (
        "Rob had $60. He bought a kite for $17 a mug for $3 and a cap for $8. How much is left?"
    ),
    "a lost than": ("Rob drew 6 more owls Ida. Ida drew 11 owls. How many owls did they draw?"),
    "a lost of": (
        "Ida iced 4 trays buns and 3 trays of tarts. Each tray held 9 pastries. How many "
        "pastries did she ice?"
    ),
    "a list that ends in and": ("Ida counted 6, 9, 15 and . What is the mean of the numbers?"),
    "a gift with no number": (
        "Rob gave Ida 5 kites. He gave his friend kites. Now he has 17 kites. How many kites "
        "did he have at first?"
    ),
    "a second purchase with no price": (
        "Rob had $45. He spent $8 on a mug and for a kite. How much does he have left?"
    ),
    "a second choice with no number": (
        "31 pupils voted. 17 picked the zoo, picked the farm and the rest picked the park. How "
        "many picked the park?"
    ),
    "dozens with no noun": (
        "A nest had 80 wasps. Dozens flew out and 12 flew in. How many wasps are in the nest?"
    ),
    "a number that is not told": (
        "A bin had 55 toys. Ida took out 20 and put back a different number. How many toys are "
        "in the bin?"
    ),
    "a holding with no number": (
        "Ida had 14 figs while Rob had. They ate 5 figs. How many figs do they have left?"
    ),
    "a size with no number": (
        "Ida had 35 figs. She packed them into bags with in each bag. How many bags could she fill?"
    ),
    "a rate with no number": (
        "For every miles Ida hiked she won one badge. She hiked 12 miles. How many badges did "
        "she win?"
    ),
    "a rate by another's deed": (
        "Ida reads 3 pages in the time Rob reads 2. When he has read 38, how many has she read?"
    ),
    "a rate that may be of the last only": (
        "A printer takes 5 minutes to warm up and 2 minutes to print per page. How many minutes "
        "do 10 pages take?"
    ),
    "two times in one hour": (
        "Rob reads 2 pages a minute. He starts at 3:00 pm and stops at 3:20 pm. He then reads "
        "for 5 minutes. How many pages does he read?"
    ),
    "what is only wondered at": (
        "Rob had 20 pens. He wondered if he lost 5 pens. How many does he have now?"
    ),
    "the members of a count": (
        "Rob has 2 pets, a cat and a dog. He gets 3 more pets. How many pets does he have?"
    ),
    "a standard of another kind": (
        "Ida has twice as many figs as Rob has plums. Rob has 4 plums and 3 figs. How many figs "
        "does Ida have?"
    ),
    "a rate for some of them": ("Rob has 9 pens. Each pen sold earns $2. How much did he earn?"),
    "a count of those that are older": (
        "Rob has 9 dogs. Ida has 4 dogs. How many dogs does Rob have older than Ida?"
    ),
    "a margin for each": (
        "Ida sold 5 hats for $6 each and 4 hats for $2 more each. How much did she collect?"
    ),
    "a period after two deeds": (
        "A fern has 18 leaves. It grows 4 leaves and drops 1 every week. How many leaves will "
        "it have in 3 weeks?"
    ),
    "as many as one can, at a price": (
        "Ida has $50. She buys 2 hats at $8 each and as many $9 paint kits as she can. How much "
        "money is left?"
    ),
}


@pytest.mark.parametrize(("text", "answer"), ANSWERED.values(), ids=ANSWERED)
def test_answers(text, answer):
    solution = solve(text)
    assert (solution.answer, solution.reason) == (answer, None)


@pytest.mark.parametrize("text", REFUSED.values(), ids=REFUSED)
def test_refuses(text):
    assert solve(text).answer is None


# Each may be answered or refused, but the number beside it is what a careless reading gives.
MISREAD = {
    "Al picked 28 red figs and left 16 green figs on the tree. How many figs did he pick?": "44",
    "A tart costs $4. A plum tart costs $6. "
    "Al buys 2 tarts and 3 plum tarts. How much does he pay?": "38",
    "Al bought 7 shirts, 3 red and 4 blue. How many shirts did he buy?": "14",
    "Al spent $10, $4 on lunch and $6 on a book. He had $30. How much is left?": "10",
    "Al had 30 figs. He gave 5 to Bo, who gave 2 back. How many does Al have?": "25",
    "Al had 30 figs. He ate 5 twice. How many does he have left?": "25",
    "Al has 30 pens, having lost 5. How many does he have now?": "25",
    "Al has 30 pens and 5 are in his bag. How many does he have in all?": "35",
    "Al reads 10 pages every morning and evening. How many pages does he read in 3 days?": "30",
    "Al ate 12 figs. Later he ate 5 figs. How many figs did he eat later?": "17",
    "Al has eaten 12 figs. He will eat 5 more. How many figs has he eaten so far?": "17",
    "Al bought 12 figs online and 5 figs at a shop. How many figs did he buy online?": "17",
    "Pens cost $2 each, but the first is free. Al buys 3 pens. How much does he pay?": "6",
}


@pytest.mark.parametrize(("text", "wrong"), MISREAD.items())
def test_no_misreading(text, wrong):
    assert solve(text).answer != wrong
