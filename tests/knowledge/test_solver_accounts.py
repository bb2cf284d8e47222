"""Stories of one stock whose question uses other words, and the traps that lie beside them."""

import pytest

from aura.knowledge.solve.solver import solve

ANSWERED = {
    "a stock that is made by any verb": (
        "Ida ironed 30 napkins. Guests used 12 of them. How many ironed napkins are left?",
        "18",
    ),
    "a stock that is only there": (
        "Twelve lanterns hung from a beam. Four fell off. How many are hanging now?",
        "8",
    ),
    "the opposite of a state": (
        "Ida found 14 mugs but 5 were broken. How many unbroken mugs did she find?",
        "9",
    ),
    "a whole from what is done and what is left": (
        "Rob read 12 pages on Monday and 20 pages on Friday. He has 9 pages left. How many "
        "pages are there in all?",
        "41",
    ),
    "an event in other words": (
        "There were 15 crates in a shed. Rob wheeled in some more crates. There are now 22 "
        "crates in the shed. How many crates did he add?",
        "7",
    ),
    "a change between two dates": (
        "A club had 40 members in May. In June it had 52 members. How many members did it gain?",
        "12",
    ),
    "another word for the deed": (
        "Ida mended 4 hats and 7 coats. How many hats and coats did she repair?",
        "11",
    ),
    "those who live in a place": (
        "A village has 90 adults and 35 children. How many people live in the village?",
        "125",
    ),
    "two days that make a weekend": (
        "Ida swam 6 laps on Saturday and 9 laps on Sunday. How many laps did she swim over the "
        "weekend?",
        "15",
    ),
    "things that are only handled": (
        "Ida has 12 books and she has read 5 of them. Rob has 4 books. How many books do they "
        "have together?",
        "16",
    ),
    "things that are moved within": (
        "Ida has 9 pens in her desk and 5 pens in her bag. She moves 2 pens from her desk to "
        "her bag. How many pens does she have?",
        "14",
    ),
    "an untold start in the past": (
        "Rob had some plums. He ate 4 and has 9 left. How many plums did he have?",
        "13",
    ),
    "the end of a game": (
        "Ida scored 12 points and then lost 5 points. How many points did she have at the end "
        "of the game?",
        "7",
    ),
    "what had to be done": (
        "Rob had 20 pears. He had to throw out 6. How many pears does he have now?",
        "14",
    ),
    "catching up": (
        "Ida folded 30 cranes. Rob folded 18 cranes. How many more does Rob need to fold to "
        "catch up with Ida?",
        "12",
    ),
    "a rival that is a product": (
        "Ida has 3 bags of 8 nuts. Rob has 2 bags of 9 nuts. How many more nuts does Ida have?",
        "6",
    ),
    "a sort of what was made": (
        "Ida made 30 pies. 12 of them were plum pies and the rest were fig pies. How many fig "
        "pies did she make?",
        "18",
    ),
    "a part that changes no count": (
        "There were 30 cars on a ferry. 12 of them were red. 9 cars drove away. How many cars "
        "stayed on the ferry?",
        "21",
    ),
    "a list that the story has named": (
        "Ida was buying decorations. She bought 6 banners and 9 lanterns. How many decorations "
        "did she buy in all?",
        "15",
    ),
    "those who follow": (
        "Nine moths flew to a lamp. Four more followed. How many moths came to the lamp?",
        "13",
    ),
    "visitors who come": (
        "A zoo had 200 visitors on Monday and 150 on Friday. How many visitors came in all?",
        "350",
    ),
    "one of two things that grows": (
        "An oak is 20 feet tall. A pine is 31 feet tall. The oak grows 3 feet. How tall is the "
        "oak now?",
        "23",
    ),
    "the last of the listed sorts": (
        "A farm has 40 cows, pigs and goats. 15 of them are cows and 12 of them are pigs. How "
        "many goats does it have?",
        "13",
    ),
    "those who stay home": (
        "Ida invited 20 people. 6 people stayed home. How many people came?",
        "14",
    ),
    "what had been there": (
        "Ida took 7 pens out of a box. 12 pens were still in the box. How many pens had been in "
        "the box?",
        "19",
    ),
    "wheels that the packs count": (
        "There are 5 bicycles and 2 cars in a yard. How many wheels are there in the yard?",
        "18",
    ),
    "extras": (
        "Rob baked 14 buns and ate 6 of them. How many extras does he have?",
        "8",
    ),
    "a whole that is told last": (
        "Rob read 40 pages on Monday and 20 pages on Friday. The book has 150 pages. How many "
        "pages has he not read?",
        "90",
    ),
    "the way so far": (
        "Rob has to drive 300 miles. He drove some on Friday and has 120 miles to go. How far "
        "did he drive on Friday?",
        "180",
    ),
    "a pet's weight that is not its owner's": (
        "Ida's cat weighs 9 pounds. Ida weighs 70 pounds more than her cat. How much does Ida "
        "weigh?",
        "79",
    ),
    "a move between two places": (
        "A box has 9 books and a shelf has 4 books. Ida moves 3 books from the box to the "
        "shelf. How many books are on the shelf now?",
        "7",
    ),
    "a loss to the other player": (
        "Ida has 9 marbles. Rob has 4 marbles. Ida lost 3 marbles to Rob. How many marbles does "
        "Rob have now?",
        "7",
    ),
    "a difference on the one day that is asked": (
        "Ida saved 9 shots on Monday and 7 on Friday. She let in 4 on Monday. How many more "
        "shots did she save than let in on Monday?",
        "5",
    ),
    "what an equal sharing that is only wished leaves over": (
        "You want to share 38 plums equally among 5 friends. How many plums will be left over?",
        "3",
    ),
    "interest at a rate for each month": (
        "I invest $1,000 at 1% a month simple interest for 2 years. How much interest do I earn?",
        "240",
    ),
}

REFUSED = {
    "a gift that somebody else eats": (
        "Ida folded 30 cranes. She gave 12 to Rob. Rob lost 3 of them. How many does Sam have left?"
    ),
    "two ways of making": (
        "Ida painted 4 stools and 7 chairs. How many stools and chairs did she build?"
    ),
    "a debt that is no stock": (
        "Rob owes Ida $20. He pays her $6. How much money does Rob have left?"
    ),
    "breakage that may be kept": (
        "Ida found 20 shells. 6 were broken. She gave 3 to Rob. How many shells does she have left?"
    ),
    "those who do the eating": (
        "14 people came to a fair. 6 of them ate pie. How many people are left?"
    ),
    "a loss of either holder": (
        "Ida has 9 pens. Rob has 7 pens. 2 pens get lost. How many pens does Rob have left?"
    ),
    "one of two hiding places": (
        "A dog buried 9 bones under a tree and 6 behind a shed. A fox stole 2 bones. How many "
        "bones are still under the tree?"
    ),
    "what is left after a gain": (
        "Ida had 50 buttons. She sewed 4 on each of 6 coats. How many buttons does she have "
        "left in the red tin?"
    ),
    "room that is not told": (
        "A tank had 60 liters of water. 10 liters leaked out. How much water can the tank hold?"
    ),
    "those who get on something else": (
        "Some people were in a queue. 8 got on a bus. Now there are 20 people in the hall. How "
        "many people were in the bus?"
    ),
    "catching up on another deed": (
        "Ida folded 30 cranes. Rob lost 18 cranes. How many more does Rob need to fold to catch "
        "up with Ida?"
    ),
    "the end of one of two games": (
        "Ida had 12 points in the first game. She lost 5 points in the second game. How many "
        "points did she have at the end of the first game?"
    ),
    "a list that nothing has named": (
        "Ida bought 6 brooms and 9 nails. How many decorations did she buy in all?"
    ),
    "growth that is no height": ("Rob grew 2 inches a month for 4 months. How tall is he?"),
    "an event that the rest leaves no room for": (
        "Ida had 20 figs. She gave 6 to Rob and kept the rest. How many figs did she eat?"
    ),
    "wheels that the packs do not count": (
        "There are 5 bicycles and 2 trucks in a yard. How many wheels are there in the yard?"
    ),
    "a deed that takes nothing away": (
        "Rob had 20 shirts. He ironed 8. How many shirts does he still have?"
    ),
    "a deed that changes no count": (
        "Ida had 20 dolls. She washed some of them. Now she has 12 dolls. How many dolls did "
        "she wash?"
    ),
    "new things that deny nothing": (
        "Rob has 30 pens. He bought 12 used pens. How many new pens does he have?"
    ),
    "another's broken things": (
        "Rob has 30 pens. Ida has 12 broken pens. How many unbroken pens does Rob have?"
    ),
    "two chores": (
        "Rob has 30 plates. He washed 12 and dried 10. How many plates are left to wash?"
    ),
    "a holding that is no task": (
        "Rob has 30 pens. He sold 12. How many pens does he want to sell?"
    ),
    "a task that may be undone": (
        "Ida had 20 bars. She had to sell 15 bars. How many bars does she have now?"
    ),
    "a stranger who is no sister": (
        "Ida picked 12 plums and her sister picked 9. How many plums did Ida and Tom pick?"
    ),
    "the growth of another plant": (
        "Ida's oak was 45 inches tall. It grew 7 inches. Her rose grew 4 inches. How tall is "
        "the fir now?"
    ),
    "two months of a year": (
        "Ida knitted 8 hats in May and 11 in June. How many hats did she knit in the whole year?"
    ),
    "brothers who take in the one named": (
        "Rob has 40 pens. His brother has 10 pens. How many pens do the brothers have in all?"
    ),
    "a loss from beside what was put away": (
        "Rob put 30 photos in an album. He threw away 6 photos. How many photos did he keep?"
    ),
    "a taking from either place": (
        "A bag has 9 figs and a box has 4 figs. Ida takes 2 figs out. How many figs are in the "
        "bag now?"
    ),
    "a deed that would both add and take away": (
        "A path is 900 meters long. Ida has walked 200 meters and then 300 meters more. How "
        "many meters of road are left?"
    ),
    "what will be planted tomorrow": (
        "A park has 40 oaks. Workers will plant 9 oaks tomorrow. How many oaks are in the park "
        "today?"
    ),
    "a side of only one day's people": (
        "A vet saw 20 people on Monday and 15 on Friday. 9 of Monday's people were adults. How "
        "many of Monday's people were children?"
    ),
    "drinking that is no eating": (
        "A cow drank 25 liters and a pig drank 10 liters. How much more did the cow eat than "
        "the pig?"
    ),
    "a taking from the other place": (
        "Ida has 30 beads in a jar and 20 beads in a tin. She takes 5 out of the jar. How many "
        "beads are in the tin?"
    ),
    "a time that is not told": (
        "Rob washed 20 plates after lunch and 30 after dinner. How many did he wash after "
        "breakfast?"
    ),
    "two sides that are no whole": ("Rob hit 20 balls and missed 8. How many balls did he catch?"),
    "savings whose start is not told": (
        "Ida is saving for a 60 dollar kite. She earned 14 dollars to add to her savings. How "
        "much more does she need?"
    ),
    "taking out that borrows": (
        "Rob had 11 library books. He returned 6 and took out 3. How many does he have now?"
    ),
    "taking that makes": (
        "Ida took 14 photos at the lake and 9 at the farm. Her phone now has 80. How many did "
        "it have before?"
    ),
    "a name that may or may not be the sister's": (
        "Ida picked 12 plums and her sister picked 9. How many plums did Ida and Mia pick?"
    ),
    "goods that may be delivered to the holder": (
        "A shop had 50 kites. 20 are sold. 12 more are delivered. How many kites does the shop "
        "have now?"
    ),
    "a percentage more that is put in": (
        "Ida has $80 in her jar. If she puts 25% more money into her jar, how much money will "
        "she have?"
    ),
    "a herd of untold size": (
        "A pen has 9 sheep and a flock of geese. How many legs are in the pen?"
    ),
    "a side of a ratio that may be of the asked kind": (
        "The ratio of brownies to lemon cakes in a tin is 2:5. If there are 6 brownies, how "
        "many cakes are in the tin?"
    ),
    "a time of one thing among several": (
        "The red lap took 5 minutes, the blue lap took 8 minutes and the green lap took 17 "
        "minutes. What's the difference between the time of the red lap and the green lap?"
    ),
    "a use that is told by what was made": (
        "Ida strung 6 necklaces with 9 beads each. She has 11 beads left. How many beads did "
        "she use?"
    ),
    "what is over when packs are bought for a need": (
        "We need 40 pens. Pens come 6 to a pack. How many pens will be left over?"
    ),
    "a fee for a job that was not done": (
        "Rob charges $6 to wash a car and $4 to rake a lawn. He washed 5 cars. How much did he "
        "earn?"
    ),
    "an odd number that is an estimate": (
        "Ida has 30 odd plums. She eats 4. How many plums are left?"
    ),
    "a price against several things": (
        "Ida bought 3 hats at $4 each and a coat that cost twice as much as the hats. How much "
        "did she spend?"
    ),
    "a rate for only those that qualify": (
        "There are 9 dogs. Each dog that sits gets 2 treats. How many treats are given out?"
    ),
    "clock times told out of order": (
        "At 5 pm there were 20 cars in the lot. At 3 pm 6 cars left. How many cars are in the "
        "lot now?"
    ),
    "two workers who can each do the job": (
        "Ida can paint a wall in 2 hours and Rob in 3 hours. How long will it take them together?"
    ),
    "two pipes that each fill the tank": (
        "A red pipe fills a tank in 4 hours. A blue pipe fills the tank in 6 hours. How long "
        "will it take both pipes to fill the tank?"
    ),
    "two workers whom the job takes so long": (
        "It takes Ida 2 hours to paint a wall. It takes Rob 3 hours to paint the wall. How long "
        "will it take them together?"
    ),
    "what was done alone, and with another": (
        "Ida walked 12 miles alone and 3 with Rob. How many miles did she walk alone?"
    ),
    "sets that overlap": ("Of 30 pupils, 18 like tea and 20 like milk. How many like both?"),
    "jobs that are done at one time": (
        "One egg takes 4 minutes to boil. How long does it take to boil 3 eggs together?"
    ),
    "two tastes that may be shared": (
        "18 pupils like tea and 20 pupils like milk. How many pupils like tea and milk?"
    ),
    "a risk with no stop": (
        "I have $20,000 and risk 1% per trade. A share costs $50. How many shares can I buy?"
    ),
}


@pytest.mark.parametrize(("text", "answer"), ANSWERED.values(), ids=ANSWERED)
def test_answers(text, answer):
    assert solve(text).answer == answer


@pytest.mark.parametrize("text", REFUSED.values(), ids=REFUSED)
def test_refuses(text):
    assert solve(text).status == "refused"
