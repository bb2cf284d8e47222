"""Stories with a word that is easily lost, which must then bear on the answer or stop it."""

import pytest

from aura.knowledge.solve.solver import solve

ANSWERED = {
    "for a dollar": (
        "Ida bought a pen for a dollar. She bought a cup for 3 dollars. She bought a hat for 4 "
        "dollars. How much did she spend?",
        "8",
    ),
    "costs a dollar": (
        "A pen costs a dollar. A hat costs 4 dollars. A cap costs 2 dollars. How much do they "
        "cost in all?",
        "7",
    ),
    "for an hour": (
        "Ida reads for an hour and draws for 3 hours. How long does she spend?",
        "4",
    ),
    "by an inch": (
        "The plant grew by an inch in May. It grew 3 inches in June and 2 inches in July. How "
        "much did it grow in all?",
        "6",
    ),
    "found a dollar": (
        "Rob had 9 dollars. He found a dollar. He spent 4 dollars. How much does he have now?",
        "6",
    ),
    "a day with none": (
        "Ida sold 5 hats on Monday, none on Tuesday and 4 on Friday. How many hats did she sell?",
        "9",
    ),
    "a margin": (
        "The Owls scored 41 points and the Hawks scored 35 points. By how many points did the "
        "Owls win?",
        "6",
    ),
    "her change": (
        "Ida buys a kite for $7. She pays with a $20 bill. What is her change?",
        "13",
    ),
    "a volume to fill": (
        "A box is 4 feet long, 3 feet wide and 2 feet deep. How many cubic feet of sand are "
        "needed to fill it?",
        "24",
    ),
}

REFUSED = {
    "left with nothing taken": (
        "Ida and her 2 cousins each pick 9 pears. They give 11 to their aunt. How many pears do "
        "they have left?"
    ),
    "a total net of takings": (
        "Rob buys a lamp for $20. He sells it for $31. Later he buys it back for $26. How much "
        "money has he spent overall, after counting what he got?"
    ),
    "the others do not": (
        "Two thirds of the students in a class have a brother. The other 7 students do not. How "
        "many students are in the class?"
    ),
    "joint pay": (
        "Rob and his uncle paint a shed in 4 hours. They are paid $120 for the job and share it "
        "equally. How much does Rob earn per hour?"
    ),
    "a period after a list": (
        "Ida has 30 photos on her phone. She adds 5 new ones and deletes 3 every week. How many "
        "photos will she have after 4 weeks?"
    ),
    "tiers": (
        "Ida earns $10 an hour for the first 6 hours and $14 an hour after that. She works 9 "
        "hours. How much does she earn?"
    ),
    "on weekdays": (
        "Rob runs 2 miles on weekdays and 7 on Saturday. He takes Sunday off. What's his total "
        "for the week?"
    ),
    "eaten already": (
        "Ida has 12 plums. She has already eaten 5 plums. How many plums does she have?"
    ),
    "a hope": ("I hope to make $100 a day. How much did I make in 4 days?"),
    "a side for the fence": (
        "A square garden is 7 feet on each side. Fence costs $2 a foot. What does it cost to "
        "fence all the way around?"
    ),
    "of those": (
        "Ida gave away 20% of her 60 cards. Her cousin got 5 of those and the school got the "
        "rest. How many did the school get?"
    ),
    "one of the counted": (
        "There are 5 tables in a hall. Each has 6 chairs, but one has only 3. How many chairs "
        "are there?"
    ),
    "after each": (
        "The kids visited 3 bird cages each containing 7 finches and 2 doves. How many birds "
        "did the children see?"
    ),
    "room and a queue": (
        "The coach has 9 seats and each seat holds 3 people. There are 50 people waiting in "
        "line. How many people can ride at the same time?"
    ),
    "its own standard": (
        "Rob paid $36 for the rare stamp. That is 3 times the original price. What was the "
        "original price?"
    ),
    "two prices of one hat": ("A hat cost $5 in May and $9 in June. How much does the hat cost?"),
    "their age": ("Ida is 12. Rob is 9. How old are they?"),
    "before and after fees": ("I made $50 before fees and $40 after fees. How much did I make?"),
    "gross and net": ("I made $50 gross in May and $20 net in June. How much did I make in all?"),
    "cash and loans": ("I have $50 in cash and $20 in loans. How much money do I have in all?"),
    "long and short": ("I hold 50 shares long and 20 shares short. How many shares do I hold?"),
    "priced twice": (
        "A bag of 8 limes costs $4. A single lime costs $1. Ida buys 2 bags and 3 single limes. "
        "How much does she pay?"
    ),
    "drawn from a deck": (
        "A game has 3 players. Each starts with 5 cards from a deck of 40. How many cards stay "
        "in the deck?"
    ),
    "planned and done": (
        "Ida is writing a song of 10 lines. Each line has 6 words. She has written 4 lines. How "
        "many words has she written?"
    ),
    "two paces": (
        "It takes Rob 18 minutes to walk a mile and 6 minutes to bike a mile. How many minutes "
        "does he save by biking 4 miles?"
    ),
    "a share of each": (
        "Rob gets 20% of the price of each lamp he sells. He sells 3 lamps at $50 each. How "
        "much does he get?"
    ),
    "a brother in common": (
        "Ida has 3 sisters. Each sister has 1 brother. How many brothers does Ida have?"
    ),
    "in one pot": (
        "One egg takes 4 minutes to boil. How long does it take to boil 3 eggs in one pot?"
    ),
    "hours that cancel": (
        "Four friends rent a boat for 3 hours at $8 per hour. They split the bill evenly. How "
        "much does each one pay?"
    ),
    "days as hours": (
        "A swimming team trains 4 days a week. It has 9 swimmers. How many hours does it train "
        "each week?"
    ),
    "a part of the total": (
        "Rob picked up 26 cans. Sam collected 9 fewer than Rob. How many cans were gathered in "
        "total?"
    ),
    "one of two deeds": (
        "Each cake takes 6 minutes to prepare and 30 minutes to bake. How many minutes did it "
        "take Rob to prepare 5 cakes?"
    ),
    "one of two sorts": (
        "At a fair 30 raisin buns and 20 oatmeal buns were sold in bags of 5. How many bags "
        "were sold?"
    ),
    "if he had not": (
        "Rob spends $11 on food, $8 on a kite and $4 on drinks. He had $30. How much would he "
        "have left if he had not bought the kite?"
    ),
    "how much with a price": (
        "Ida will get $5 each time she walks the dog. She will walk it twice a day for 3 days. "
        "How much will she get?"
    ),
    "how far from": (
        "Rob lives near a mill. He walks 3 miles an hour for 2 hours. How far is he from the mill?"
    ),
    "turned about": (
        "The dog chased 4 cats. Then it chased 3 more cats. How many cats chased the dog?"
    ),
    "paid back": (
        "Rob has $60. He lends $10 to Sal and $25 to Ty. Sal pays it all back. How much does "
        "Rob have now?"
    ),
    "found again": (
        "Ida had 20 plums. She lost 5 plums but found them. How many plums does she have now?"
    ),
    "net of losses": (
        "I made 20 pips on Monday and 30 pips on Tuesday. I lost 10 pips on Friday. How many "
        "pips did I make this week?"
    ),
    "with somebody": (
        "Ida ran 3 miles with Rob. Rob ran 2 miles alone. How many miles did Rob run?"
    ),
    "a price that rose": (
        "The price of a cap was $8. It went up by $2. How much do 3 caps cost now?"
    ),
    "from a loaf": (
        "Ida gets 9 slices from a loaf. Rob gets 12 slices from a loaf. They each cut 4 loaves. "
        "How many slices do they get in total?"
    ),
    "did the same": (
        "Ida read 10 pages on Monday. She did the same on Tuesday. She read 5 pages on Friday. "
        "How many pages did she read?"
    ),
    "one more buyer": (
        "Ida sold hats to Rob. She sold 4 hats to Sam and 2 hats to Tom. How many hats did she "
        "sell in all?"
    ),
    "a member of the team": (
        "Ida scored 9 points in a game and the 4 other players on her team scored 3 points "
        "each. How many points did her team score in total?"
    ),
    "money beside a gift": (
        "Ida has 4 nephews. She gives each one $6 and a $3 toy. How much does this cost her?"
    ),
    "paid by another": (
        "A club buys 6 bats at $9 each and 2 nets at $15 each. A parent pays for the nets. How "
        "much does the club pay?"
    ),
    "only the winners": ("Each winning trade makes $20. Ida made 5 trades. How much did she make?"),
    "the other classes": (
        "A class has 20 pupils. The school has 5 other classes. How many pupils are in the school?"
    ),
    "opening hours": (
        "Ida runs 6 miles an hour. The park is open for 8 hours. How far does she run?"
    ),
    "the cost of making": ("A hat costs $4 to make. Ida sells 5 hats. How much does she earn?"),
    "only tried on": ("A hat costs $4. Ida tries on 5 hats. How much does she pay?"),
    "read already": (
        "Ida reads 6 pages a day. She has read 60 pages. How many days will it take her to finish?"
    ),
    "not read yet": ("Ida reads 6 pages a day. Her book has 60 pages. How many days has she read?"),
    "different sizes": (
        "Three boxes of different sizes hold 12 plums. How many plums are in each box?"
    ),
    "at random": (
        "Ida gives 12 plums to 3 friends at random. How many plums does each friend get?"
    ),
    "earned and not spent": ("A hat costs $4. Ida earned $20. How many hats does she have?"),
    "a minus before the sign": (
        "I made $50 on Monday and -$20 on Tuesday. How much did I make in all?"
    ),
    "a minus that stands apart": (
        "I made $50 in May and - $20 in June. How much did I make in all?"
    ),
    "a letter for times": ("I made 2x $50 in May and $20 in June. How much did I make in all?"),
    "a letter for a nought": (
        "Ida has 1O hats. Rob has 4 hats. Sam has 2 hats. How many hats do they have?"
    ),
    "for a dime": (
        "Rob bought a pen for a dime. He bought a cup for 30 cents. He bought a hat for 40 "
        "cents. How much did he spend?"
    ),
    "that cost a dollar": (
        "Rob bought a pen that cost a dollar. He bought a cup for 3 dollars. He bought a hat "
        "for 4 dollars. How much did he spend?"
    ),
    "on all the shelves": (
        "A shop has 4 shelves. Each shelf has 6 jars. The number of cans on each shelf is twice "
        "the number of jars on all the shelves. How many jars and cans are there?"
    ),
    "there": (
        "Ida walked 3 miles to the park. Then she walked 2 miles to the store. How many miles "
        "did she walk there?"
    ),
    "later": ("Ida sold 5 hats on Monday and 4 on Friday. How many hats did she sell later?"),
    "a day with no number": (
        "Rob worked on Monday. He worked 3 hours on Tuesday and 2 hours on Friday. How many "
        "hours did he work in all?"
    ),
    "a walk with no number": (
        "Ida walked to school. She walked 4 miles to the park and 2 miles to the store. How far "
        "did she walk in all?"
    ),
    "a split": (
        "I have 50 shares. The stock splits. I buy 10 shares. How many shares do I have now?"
    ),
}


@pytest.mark.parametrize(("text", "answer"), ANSWERED.values(), ids=ANSWERED)
def test_answers(text, answer):
    assert solve(text).answer == answer


@pytest.mark.parametrize("text", REFUSED.values(), ids=REFUSED)
def test_refuses(text):
    assert solve(text).status == "refused"
