"""Which way a verb sends an amount, and which amounts are idle, by pairs of like stories."""

import pytest

from aura.knowledge.solve.solver import solve

# Each is a story with a slot, what fills it soundly, the answer then, and what spoils it.
PAIRS = {
    "sewn on": (
        "Ida had 26 buttons. She {} and lost 3 buttons. How many buttons does she have left?",
        "bought 9 buttons",
        "32",
        "sewed 9 buttons on a coat",
    ),
    "laid": (
        "Rob had 26 bricks. He {} 9 bricks. How many bricks does he have now?",
        "made",
        "35",
        "laid",
    ),
    "taken": (
        "Ida had 26 pills. She took 9 pills{}. How many pills does she have now?",
        " from Rob",
        "35",
        "",
    ),
    "withdrawn": (
        "Ida had $26. She {} $9. How much money does she have now?",
        "lost",
        "17",
        "withdrew",
    ),
    "risked": (
        "Ida had $26. She {} $9. How much money does she have now?",
        "spent",
        "17",
        "risked",
    ),
    "saved": (
        "Ida had 26 plums. She {} 9 plums. How many plums does she have now?",
        "found",
        "35",
        "saved",
    ),
    "for another": (
        "Ida had 26 beads. She bought 9 beads{}. How many beads does she have now?",
        "",
        "35",
        " for Rob",
    ),
    "poured": (
        "There were 26 liters of water in a jug. Ida poured {}. How many liters of water are in "
        "the jug now?",
        "9 liters into the jug",
        "35",
        "9 liters",
    ),
    "put away": (
        "Ida had 26 beads. 9 beads were {}. How many beads does she have now?",
        "added",
        "35",
        "put away",
    ),
    "wanted too": (
        "There were 26 books on a shelf. Ida {} 9 more books. How many books are on the shelf now?",
        "added",
        "35",
        "wanted",
    ),
    "a wage": (
        "Ida had $26. She {} 3 hats for $2 each. How much money does she have now?",
        "bought",
        "20",
        "washed",
    ),
    "earned by a job": (
        "Ida mowed 3 lawns at $20 per lawn. How much did she {}?",
        "earn",
        "60",
        "spend",
    ),
    "lasting": (
        "Ida has 24 cakes. She {} 4 cakes each day. How many days will the cakes last?",
        "eats",
        "6",
        "bakes",
    ),
    "only wanted": (
        "Ida {} 3 boxes. Each box has 6 pens. How many pens does she have?",
        "has",
        "18",
        "wants",
    ),
    "lost money": (
        "Ida {} $20. A pen costs $4. How many pens can she buy?",
        "found",
        "5",
        "lost",
    ),
    "one of two goals": (
        "Rob needs 60 tiles to build a step and 200 tiles to build a wall. He has 150 tiles. How "
        "many more tiles does he need{}?",
        "",
        "110",
        " if he builds only the wall",
    ),
    "the next table": (
        "Four people are still at a table. There were nine at the table to start with{}. How many"
        " people left the table?",
        "",
        "5",
        ", and seven at the next table",
    ),
    "earlier": (
        "Ida {} 18 pies. Earlier she ate 5 pies. How many pies does she have left?",
        "had",
        "13",
        "has",
    ),
    "parents": (
        "Ida's dad gave her 3 pens and her {} gave her 4 pens. How many pens did her parents give"
        " her?",
        "mom",
        "7",
        "dad",
    ),
    "another's pace": (
        "Ida can fold 5 hats in a minute. Her brother can fold 3 hats in a minute. How many "
        "minutes will {} take to fold 75 hats?",
        "Ida",
        "15",
        "Rob",
    ),
    "another's hours": (
        "Rob worked 42 hours and Ida worked 30 hours. If Rob worked 6 hours each day, how many "
        "days did {} work?",
        "he",
        "7",
        "she",
    ),
    "a rate that leads nowhere": (
        "Rob washes 3 {} in an hour and is paid 14 dollars an hour. How much is he paid for 6 "
        "hours of work?",
        "windows",
        "84",
        "windows for $2 each",
    ),
    "other boxes": (
        "A school bought 5 boxes of chalk and 9 boxes of pens. Each box of pens has 6 pens. How "
        "many {} did the school buy?",
        "pens",
        "54",
        "items",
    ),
    "another item": (
        "Rob spent 25 minutes on spelling, 40 minutes on fractions and 15 minutes on piano. How "
        "much longer did he spend on fractions than on {}?",
        "piano",
        "25",
        "homework",
    ),
    "another price": (
        "Ida paid 63 dollars for 7 pots and 20 dollars for a bag of {}. How much did each pot "
        "cost?",
        "soil",
        "9",
        "pots",
    ),
    "what it takes": (
        "Each necklace takes 18 shells. Ida has 40 shells. How many more shells does she need to "
        "make 5 {}?",
        "necklaces",
        "50",
        "rings",
    ),
    "lent to another": (
        "A museum has 20 paintings. {} lent 5 paintings to another museum. How many paintings "
        "does it have now?",
        "It",
        "15",
        "Ida",
    ),
    "a sister's share": (
        "Rob got 28 stickers and his sister got 11{}. Then Rob had 73 stickers. How many stickers"
        " did Rob have at first?",
        "",
        "45",
        " for him",
    ),
    "in the morning": (
        "Yesterday 76 visitors came. Today 49 visitors came in the morning and {} came in the "
        "afternoon. How many more visitors came today than yesterday?",
        "58",
        "31",
        "some",
    ),
    "a supply": (
        "A roll of ribbon is 20 meters long. Ida uses 6 meters{}. How many meters of ribbon "
        "remain?",
        "",
        "14",
        " of wire",
    ),
    "passengers": (
        "18 students need to ride in vans. Each van holds 9 {}. How many vans are needed?",
        "passengers",
        "2",
        "suitcases",
    ),
    "left to read": (
        "A book has 310 pages. Ida has 124 pages left to {}. How many pages has she read?",
        "read",
        "186",
        "color",
    ),
    "a gift towards a goal": (
        "A kite costs 75 dollars. Rob saved 28 dollars. His uncle gave {} 19 dollars. How much "
        "more money does Rob need?",
        "him",
        "28",
        "Ida",
    ),
    "pips made": (
        "I {} 30 pips on 2 lots. A pip is worth $10 per lot. What is my profit?",
        "made",
        "600",
        "want to make",
    ),
    "pips at risk": (
        "I buy 2 lots. The {} is 25 pips, and a pip is worth $10 per lot. How much do I risk?",
        "stop",
        "500",
        "target",
    ),
    "an account": (
        "I have a $10,000 {} and want to risk 1%. My stop loss is 20 pips. Each pip is worth $10 "
        "per lot. How many lots can I trade?",
        "account",
        "1/2",
        "loan",
    ),
    "a dividend": (
        "I own 100 shares. Each share pays a dividend of $2.40{}. How much do I receive?",
        "",
        "240",
        " a quarter",
    ),
    "afford": (
        "I have $2,900. A share costs $43. How many {} can I afford?",
        "shares",
        "67",
        "bonds",
    ),
    "once had": (
        "Ida {} 20 marbles. She buys 5 marbles. How many marbles does she have now?",
        "had",
        "25",
        "once had",
    ),
    "should have": (
        "Ida has 6 pens and Rob has 4 pens. How many pens {} they have in all?",
        "do",
        "10",
        "should",
    ),
    "twice as young": (
        "Ida is twice as {} as Rob. Rob is 10. How old is Ida?",
        "old",
        "20",
        "young",
    ),
    "a minus in a ratio": (
        "The ratio of cats to dogs is 3:{}. There are 6 cats. How many dogs are there?",
        "4",
        "8",
        "-4",
    ),
    "days at school": (
        "Ida {} 6 hours a day. How many hours is that in a week?",
        "sleeps",
        "42",
        "goes to school",
    ),
    "at once": (
        "A shirt takes 2 hours to {}. How long do 5 shirts take to {}?",
        "sew",
        "10",
        "dry",
    ),
    "on sale": (
        "A pen costs $2. Ida buys 6 pens{}. How much does she pay?",
        "",
        "12",
        " on sale",
    ),
    "for a night": (
        "A room costs $50 a night. 4 friends share the room for 2 nights. How much does each "
        "friend spend{}?",
        "",
        "25",
        " in a night",
    ),
    "on the floor": (
        "There were 12 toys on the floor. Ida {} 5 toys. How many toys are on the floor now?",
        "removed",
        "7",
        "dropped",
    ),
    "at the stop": (
        "There were 12 people {}. 5 people boarded. How many people are there now?",
        "on the bus",
        "17",
        "at the bus stop",
    ),
    "from the fridge": (
        "There were 12 pies in the {}. Ida baked 5 pies. How many pies are there now?",
        "bakery",
        "17",
        "freezer",
    ),
    "from the beach": (
        "There were 12 shells {}. Ida collected 5 more shells. How many shells are there now?",
        "in a bucket",
        "17",
        "on the beach",
    ),
    "the broken ones": (
        "Ida had 12 {} pencils. She broke 5 pencils. How many {} pencils does she have now?",
        "red",
        "7",
        "broken",
    ),
    "more of the burnt": (
        "Ida had 12 discs. She {} 5 more discs. How many discs does she have now?",
        "bought",
        "17",
        "burned",
    ),
    "not arrived": (
        "Ida has 5 books. She bought 3 books{}. How many books does she have now?",
        "",
        "8",
        " that have not arrived",
    ),
    "one way for all": (
        "Ida and 3 friends each walked 2 miles to school. How far {}?",
        "did they walk in all",
        "8",
        "is the school",
    ),
    "weight and age": (
        "A calf {}?",
        "gains 20 pounds in 2 years. How much will it gain in 4 years",
        "40",
        "weighs 20 pounds at 2 years. How much will it weigh at 4 years",
    ),
    "had or has": (
        "Rob had 7 pens and lost 2. Ida has twice as many pens as Rob {}. How many pens does Ida "
        "have?",
        "has",
        "10",
        "had",
    ),
    "a label": (
        "Ida rolled {}5 and Rob rolled {}3. How many dice did they roll?",
        "",
        "8",
        "a ",
    ),
    "a baker's dozen": (
        "Ida bought a {}dozen rolls and ate 2. How many rolls does she have left?",
        "",
        "10",
        "baker's ",
    ),
    "broken but had": (
        "Kai had 13 radios. 4 of the radios were not working. How many {} did Kai have?",
        "working radios",
        "9",
        "radios in all",
    ),
    "had cut off": (
        "Ida's hair was 14 inches long. She {} on Monday and 2 inches were cut off on Tuesday. "
        "How long is her hair now?",
        "cut off 3 inches",
        "9",
        "had 3 inch cut off",
    ),
    "new pairs": (
        "Rob had 25 pairs of gloves. He gave away 7 pairs. Then he received 4 {}pairs. How many"
        " pairs of gloves does he have now?",
        "",
        "22",
        "new ",
    ),
    "a part of each": (
        "Rob bought 7 packs of cards. Each pack had 9 cards{} rare. How many of his cards are not"
        " rare?",
        ". 2 of all his cards were",
        "61",
        ", 2 of which were",
    ),
    "dumped in": (
        "A box has 80 pounds of sand. Rob dumps {}25 pounds of sand. How many pounds of sand are "
        "in the box now?",
        "",
        "55",
        "in ",
    ),
    "only planned": (
        "Ida had some stamps. She {} 29 stamps. She has 15 stamps left. How many stamps did she"
        " have at first?",
        "used",
        "44",
        "planned to use",
    ),
    "only expected": (
        "A shop {} 58 small pies and 21 large pies. How many pies has it sold so far?",
        "sold",
        "79",
        "expects to sell",
    ),
    "another ride": (
        "Ida rode the pony 10 times. If she rode the {} 4 times during the day, how many times "
        "did she ride the pony at night?",
        "pony",
        "6",
        "camel",
    ),
    "eaten first": (
        "Ida {} 56 grapes. She wants to divide the grapes into piles of 7. How many piles will "
        "be made?",
        "has",
        "8",
        "ate",
    ),
    "time of a part": (
        "A comic has 1008 panels. It took Ida 3 days to finish {}. How many panels did she read"
        " each day?",
        "it",
        "336",
        "the first chapter",
    ),
    "another task": (
        "Ida prepared 5 puzzles. A puzzle takes 5 minutes to {}. How long did it take her to "
        "prepare the puzzles?",
        "prepare",
        "25",
        "play",
    ),
    "needed or had": (
        "There are 4 painters. Each painter needs 3 brushes. How many brushes do they {} in total?",
        "need",
        "12",
        "already have",
    ),
    "any coins": (
        "Rob had 11 nickels. His uncle gave him 5 {}. How many nickels does Rob have?",
        "nickels",
        "16",
        "coins",
    ),
    "left elsewhere": (
        "Rob had 19 plums at his stand. Then he picked some plums. Now there are 71 plums {}. "
        "How many plums did he pick?",
        "at his stand",
        "52",
        "left in the orchard",
    ),
    "a giver among them": (
        "Ida had 9 kites, and Ann gave her 6 more kites. How many kites {} in all?",
        "does Ida have",
        "15",
        "do the girls have",
    ),
    "rows of each": (
        "A tent has 4 sections. Each section seats 60 people{}?",
        ". The tent has 6 equal rows. How many people can the tent seat in each row",
        "40",
        " in 6 equal rows. How many people can sit in each row",
    ),
    "each of a list": (
        "Rob keeps 3 goats{}. He buys them 2 carrots each. How many carrots does he buy?",
        "",
        "6",
        " and 4 cats",
    ),
    "there and back": (
        "It is 15 miles to the lake. It took Ida 3 hours to get there{}. How many miles per "
        "hour did Ida go?",
        "",
        "5",
        " and 5 hours to get back",
    ),
    "a pause": (
        "After {} for 2 hours, Rob walked 18 miles at 3 miles per hour. For how many hours did he"
        " walk?",
        "resting",
        "6",
        "walking",
    ),
    "packed as well": (
        "Ida collected 84 brown eggs and 56 white eggs{}. She put 28 eggs into each basket. How "
        "many eggs did Ida collect?",
        "",
        "140",
        " and a basket of eggs",
    ),
    "room to draw on": (
        "A tank {} 50 gallons. Rob used 12 gallons. How many gallons are left in the tank?",
        "had",
        "38",
        "can hold",
    ),
    "room to add to": (
        "A tank {} 50 gallons. Rob adds 12 gallons. How many gallons are in the tank now?",
        "contains",
        "62",
        "holds",
    ),
    "on order": (
        "Ida has 5 books. She {} 3 more books. How many books does she have now?",
        "bought",
        "8",
        "ordered",
    ),
    "used but not used up": (
        "Rob had 12 {}. He used 4 {}. How many {} does he have now?",
        "eggs",
        "8",
        "hammers",
    ),
    "used but still owned": (
        "Rob had 12 pens. He {} 4 pens. How many pens does he own?",
        "sold",
        "8",
        "used",
    ),
    "another model": (
        "Ida's machine makes 4 shirts a minute. How many shirts can her {}machine make in 5 "
        "minutes?",
        "",
        "20",
        "new ",
    ),
    "going elsewhere": (
        "A school sent 3 cars to the museum. Each car to the {} held 4 people. How many people "
        "went to the museum?",
        "museum",
        "12",
        "zoo",
    ),
    "other occasions": (
        "Ida buys 3 apples each time she goes to the market. She went to the {} 4 times. How many"
        " apples did she buy?",
        "market",
        "12",
        "park",
    ),
    "the rest of one baker's": (
        "{} baked 34 pies. Bo baked 29 and Cy baked the rest. How many pies did Cy bake?",
        "The class",
        "5",
        "Al",
    ),
    "the rest of the boys'": (
        "The {} picked 34 pears. The girls picked 29 and Ida picked the rest. How many pears did "
        "Ida pick?",
        "children",
        "5",
        "boys",
    ),
    "one bag": (
        "Ida opened her bag of 104 beads. Al got {}. How many beads did Al get?",
        "3 bags",
        "312",
        "3",
    ),
    "a group arrives": (
        "There were 27 people in a hall. 9 left and {} came in. How many people are in the hall "
        "now?",
        "4 people",
        "22",
        "a crowd",
    ),
    "a flock arrives": (
        "There were 27 birds in a tree. 9 flew away and {} arrived. How many birds are in the "
        "tree now?",
        "4",
        "22",
        "a flock",
    ),
    "a shipment": (
        "A shop had 27 lamps. It sold 9 and got {}. How many lamps does it have now?",
        "4 more",
        "22",
        "a shipment",
    ),
    "cut off after did": (
        "A club has 64 players. They are put into teams of 8. How many teams {}",
        "are there?",
        "8",
        "did",
    ),
    "borrowed first": (
        "The shelves had 120 comics. Pupils returned 32 {}. How many comics are on the shelves "
        "now?",
        "comics",
        "152",
        "of the 45 comics they borrowed",
    ),
    "added to a deed": (
        "Ida planted 6 rows of 12 trees, then {} 13 trees by the wall. How many trees did she "
        "plant?",
        "planted",
        "85",
        "added",
    ),
}


@pytest.mark.parametrize(("story", "sound", "answer", "spoilt"), PAIRS.values(), ids=PAIRS)
def test_a_few_words_decide(story, sound, answer, spoilt):
    assert [solve(story.replace("{}", words)).answer for words in (sound, spoilt)] == [answer, None]
