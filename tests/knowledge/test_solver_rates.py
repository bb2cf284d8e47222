"""Stories that multiply or divide, and the traps that differ from them by a word or a clause."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aura.knowledge.solve.solver import solve

ANSWERED = {
    "a rate told of one thing": (
        "Ida sews 4 buttons on a coat. How many coats can she finish with 28 buttons?",
        "7",
    ),
    "one thing that stands for each": (
        "A crate has 14 melons. How many melons are in 3 crates?",
        "42",
    ),
    "a total in other words": (
        "A bun has 90 calories. Rob ate 4 buns. How many calories did he consume?",
        "360",
    ),
    "a price that is earned": (
        "A kiosk sold 7 maps. If each map cost $6, how much money did the kiosk make?",
        "42",
    ),
    "a fare in tokens": (
        "Each turn on the slide costs 2 tokens. If Ida has 14 tokens, how many turns can she take?",
        "7",
    ),
    "a speed": (
        "A barge travels 36 miles in 4 hours. What is its speed?",
        "9",
    ),
    "a sample turned round": (
        "If 2 ferries carry 90 people, how many ferries are needed to carry 225 people?",
        "5",
    ),
    "a rate for every few": (
        "A glaze uses 3 eggs for every 2 cups of sugar. How many eggs are needed for 10 cups of "
        "sugar?",
        "15",
    ),
    "coins": (
        "Rob has 125 cents in quarters. How many quarters does he have?",
        "5",
    ),
    "the days of a month": (
        "Rob rows 2 miles every day. How many miles does he row in April?",
        "60",
    ),
    "sharers who are named": (
        "Ida, Rob and Sue share 27 figs equally. How many figs does each person get?",
        "9",
    ),
    "a sharer beside the friends": (
        "Ida and her 4 friends share 30 figs equally. How many figs does each of them get?",
        "6",
    ),
    "equal pieces": (
        "A cable is 54 m long. It is cut into 9 equal pieces. How long is each piece?",
        "6",
    ),
    "groups that must suffice": (
        "There are 38 figs. If 5 figs are put in each tub, how many tubs are needed?",
        "8",
    ),
    "groups that can be filled": (
        "There are 38 figs. If 5 figs are put in each tub, how many tubs can be filled?",
        "7",
    ),
    "what is left over": (
        "There are 38 figs. If 5 figs are put in each tub, how many figs are left over?",
        "3",
    ),
    "the group that is not full": (
        "There are 39 figs. If 5 figs are put in each tub, how many figs are in the tub that is "
        "not full?",
        "4",
    ),
    "loads": (
        "There are 31 hikers waiting for a lift. The lift can carry 4 hikers at a time. How many "
        "trips will the lift have to make?",
        "8",
    ),
    "change from all that can be bought": (
        "Rob has 30 dollars. Kites cost 7 dollars each. If he buys as many as he can, how much "
        "money will he have left?",
        "2",
    ),
    "days to finish": (
        "A manual has 50 pages. If Ida reads 6 pages a day, how many days will it take her to "
        "finish?",
        "9",
    ),
    "whole weeks": (
        "How many whole weeks are there in 45 days?",
        "6",
    ),
    "the rest in groups": (
        "Rob had 47 corks. He lost 5 of them and put the rest into bags of 7. How many bags did "
        "he make?",
        "6",
    ),
    "a goal less what is held": (
        "Ida wants a $60 game. She has $20 and saves $5 a week. How many weeks will it take her "
        "to buy it?",
        "8",
    ),
    "a height to be reached": (
        "A tree is 4 feet tall. It grows 2 feet a year. How many years will it take to be 10 feet"
        " tall?",
        "3",
    ),
    "the open item of a bill": (
        "Ida bought a hat for $8 and 4 pens. She spent $20 in all. How much did each pen cost?",
        "3",
    ),
    "a payment less its change": (
        "Ida bought a hat for $8 and 4 pens. She paid with a $20 bill and got $4 in change. How "
        "much did each pen cost?",
        "2",
    ),
    "a purse less its rest": (
        "Ida had $30. She bought 4 pens. She has $10 left. How much did each pen cost?",
        "5",
    ),
    "the open count of a bill": (
        "Ida bought 3 pads at $2 each and some pens at $4 each. She spent a total of $18. How "
        "many pens did she buy?",
        "3",
    ),
    "what a whole leaves for another rate": (
        "There are 50 wheels in all. There are 5 cars with 4 wheels each. Each bike has 2 wheels."
        " How many bikes are there?",
        "15",
    ),
    "groups that are lacking": (
        "A bakery has 95 buns. Each box holds 5 buns. It has 10 boxes. How many more boxes does "
        "it need?",
        "9",
    ),
    "hours a day": (
        "A book has 280 pages. Ida reads 20 pages an hour and reads 2 hours a day. How many days "
        "will it take her to read it?",
        "7",
    ),
    "what was sold off": (
        "Ida had 9 cakes. She sold some at $2 each. She has 3 left. How much did she earn?",
        "12",
    ),
    "a bag with a weight and a price": (
        "A bag of rice weighs 5 pounds and costs $4. Ida needs 20 pounds of rice. How much will "
        "she pay?",
        "16",
    ),
    "times that are rides": (
        "Ida rode the bus 4 times. Each ride costs $2. How much did she spend?",
        "8",
    ),
}

# Each has its true answer, or None. The solver may refuse any of them, but give nothing else.
TRAPS = {
    "a deed that the story lacks": (
        "Ida has 4 boxes with 6 toys in each. How many toys did she break?",
        None,
    ),
    "an owner whom the story lacks": (
        "Ida has 4 boxes with 6 toys in each. How many toys does Rob have?",
        None,
    ),
    "a sort that the story lacks": (
        "Ida has 4 boxes with 6 toys in each. How many wooden toys does she have?",
        None,
    ),
    "the opposite deed": (
        "Rob earns $5 a day. How much does he spend in 3 days?",
        None,
    ),
    "another way of moving": (
        "Rob runs 5 miles a day. How many miles does he swim in 3 days?",
        None,
    ),
    "another purchase": (
        "Rob spends $5 a day on lunch. How much does he spend on the bus in 3 days?",
        None,
    ),
    "goods with no price": (
        "A pen costs $2. Ida buys 3 pens and a pad. How much is her bill?",
        None,
    ),
    "people who are not those of the rate": (
        "Each bus holds 40 students. There are 80 teachers. How many buses are needed?",
        None,
    ),
    "groups that were not all sold": (
        "Ida has 20 apples. She puts 5 in each box. How many boxes did she sell?",
        None,
    ),
    "no word of equal shares": (
        "Ida has 24 sweets and 4 friends. How many sweets does a friend have?",
        None,
    ),
    "a share that is only wanted": (
        "Ida shares 24 sweets equally among 4 friends. How many sweets does a friend want?",
        None,
    ),
    "another reader's progress": (
        "A book has 100 pages. Ida has read 40 pages. Rob reads 10 pages a day. How many more "
        "days will it take him to finish?",
        None,
    ),
    "seats that may be empty": (
        "A hall has 4 rows of 6 seats. How many people are in the hall?",
        None,
    ),
    "a bill with two open items": (
        "Ida bought a hat for $8, a cap and 4 pens. She spent $20 in all. How much did each pen "
        "cost?",
        None,
    ),
    "a payment with no change told": (
        "Ida bought a hat for $8 and 4 pens. She paid with a $20 bill. How much did each pen cost?",
        None,
    ),
    "a purse with another outlay": (
        "Ida had $30. She bought 4 pens and gave some money to Rob. She has $10 left. How much "
        "did each pen cost?",
        None,
    ),
    "a whole with an uncounted part": (
        "There are 50 wheels in all. There are 5 cars with 4 wheels each and some trucks. Each "
        "bike has 2 wheels. How many bikes are there?",
        None,
    ),
    "a stock that is no total": (
        "Ida has 50 seeds. She has 2 big pots that hold 10 seeds each. Each small pot holds 5 "
        "seeds. How many small pots would she need to hold all the seeds?",
        None,
    ),
    "groups that are full already": (
        "A bakery has 95 buns. Each box holds 5 buns. It has 10 full boxes. How many more boxes "
        "does it need?",
        None,
    ),
    "hours a day of something else": (
        "A book has 280 pages. Ida reads 20 pages an hour and sleeps 7 hours a day. How many days"
        " will it take her to read it?",
        None,
    ),
    "days of work in a week": (
        "Ida earns $10 a day. How many weeks will it take her to earn $140?",
        None,
    ),
    "other goods by weight": (
        "A bag of rice weighs 5 pounds and costs $4. Ida needs 20 pounds of flour. How much will "
        "she pay?",
        None,
    ),
    "a rate compared with a total": (
        "A big tin holds 3 times as many buns as a small tin. A small tin holds 5. How many buns "
        "are in 2 big tins and 4 small tins?",
        "50",
    ),
    "a rate for another period": (
        "Ida naps 30 minutes a day. Rob naps twice as long. How long does Rob nap per week?",
        "420",
    ),
    "a sample of the first stretch": (
        "Parking costs $5 for the first 2 hours. How much do 6 hours cost?",
        None,
    ),
    "a sample beside a rate": (
        "3 pens cost $6, and a single pen costs $3. How much do 4 pens cost?",
        "9",
    ),
    "posts along a path": (
        "Ida plants a tree every 5 meters along a 30 meter path. How many trees does she plant?",
        None,
    ),
    "two who share a task": (
        "Ida peels 6 pears in 3 minutes, and Rob peels 9 in 3 minutes. How many minutes do they "
        "need together for 30 pears?",
        "6",
    ),
    "two rates of one size": (
        "Every day Ida sells 4 pies. Rob sells 4 pies daily. How many days will it take them to "
        "sell 40 pies?",
        "5",
    ),
    "another thing's rate": (
        "A canoe costs $20 a day to rent and a yacht costs 50% more. What does the yacht cost for"
        " 2 days?",
        "60",
    ),
    "a second step for each": (
        "It takes 4 minutes to sand a plank and 3 minutes to oil it. How many planks can be done "
        "in 28 minutes?",
        "4",
    ),
    "an each that may cover both": (
        "A load takes 20 minutes to soak and 10 minutes to spin per batch. If Ida does 4 batches,"
        " how many minutes does it take?",
        "120",
    ),
    "an each of the groups": (
        "Rob puts 9 plums in each jar. He filled 8 jars and sold each for 3 dollars. How much "
        "money did he get?",
        "24",
    ),
    "one of two amounts to share": (
        "A red rope is 12 m long. A blue rope is twice as long. The red rope is cut into 4 equal "
        "pieces. How long is each piece?",
        "3",
    ),
    "one of two sorts to group": (
        "Ida has 20 red beads and 30 blue beads. She strings the red ones, 5 to a string. How "
        "many strings does she make?",
        "4",
    ),
    "one person's part of a comparison": (
        "Ida's atlas has 90 pages. Rob's atlas is 30 pages longer. Rob reads 10 pages a day. How "
        "many days does Rob need?",
        "12",
    ),
    "a start and a rest": (
        "A tin has 90 pins. After making 6 identical badges, Ida has 30 pins left. How many pins "
        "are in a badge?",
        "10",
    ),
    "a deed done to only some": (
        "Ida weighed a 4-pound melon and a 3-pound cabbage. She bought only the melon. How many "
        "pounds did she buy?",
        "4",
    ),
    "hours of rest": (
        "Ida earns $8 an hour. She worked 5 hours and rested 2 hours. How much did she earn?",
        "40",
    ),
    "hours that are yet to come": (
        "Ida earns $8 an hour. She will work 3 hours tomorrow. How much did she earn?",
        None,
    ),
    "hours at another job": (
        "Ida earns $8 an hour at the cafe. She worked 3 hours in her garden. How much did she "
        "earn?",
        None,
    ),
    "hours of another deed": (
        "Ida reads 20 pages an hour. She swam for 3 hours. How many pages did she read?",
        None,
    ),
    "a price of another day": (
        "Pens cost $2 each on Monday. Ida bought 3 pens on Friday. How much did she spend?",
        None,
    ),
    "money that is not earned": (
        "Ida earns $8 an hour. She earned $40 and found $16. How many hours did she work?",
        "5",
    ),
    "money for other goods": (
        "Pens cost $2 each. Ida spent $6 on pads. How many pens did she buy?",
        None,
    ),
    "days a week": (
        "Ida runs 3 miles a day, 4 days a week. How many weeks will it take her to run 84 miles?",
        "7",
    ),
    "days that are not all hours": (
        "A choir sings 3 days a week. How many hours does it sing each week?",
        None,
    ),
    "one of those that were counted": (
        "Ida has 3 tins of pins. One tin has 40 pins. How many pins does she have?",
        None,
    ),
    "an untold number of takers": (
        "A bowl had 30 figs. The guests each took 4. How many figs are left?",
        None,
    ),
}


@pytest.mark.parametrize(("text", "answer"), ANSWERED.values(), ids=ANSWERED)
def test_answers(text, answer):
    assert solve(text).answer == answer


@pytest.mark.parametrize(("text", "answer"), TRAPS.values(), ids=TRAPS)
def test_is_not_misled(text, answer):
    assert solve(text).answer in (None, answer)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(size=st.integers(2, 30), full=st.integers(2, 30), over=st.integers(0, 29))
def test_groups_round_as_the_question_means(size, full, over):
    over %= size
    story = f"There are {size * full + over} figs. If {size} figs are put in each tub, how many "
    assert solve(story + "tubs can be filled?").answer == str(full)
    assert solve(story + "tubs are needed?").answer == str(full + bool(over))
    assert solve(story + "figs are left over?").answer == str(over)
