"""Stories that multiply or divide: rates, prices, equal groups and what they leave over."""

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
    "dozens": (
        "Ida has 60 quills. How many dozen quills does she have?",
        "5",
    ),
    "a sample": (
        "Four mugs cost $18. How much would 6 mugs cost?",
        "27",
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


@pytest.mark.parametrize(("text", "answer"), ANSWERED.values(), ids=ANSWERED)
def test_answers(text, answer):
    assert solve(text).answer == answer


@settings(max_examples=25, derandomize=True, deadline=None)
@given(size=st.integers(2, 30), full=st.integers(2, 30), over=st.integers(0, 29))
def test_groups_round_as_the_question_means(size, full, over):
    over %= size
    story = f"There are {size * full + over} figs. If {size} figs are put in each tub, how many "
    assert solve(story + "tubs can be filled?").answer == str(full)
    assert solve(story + "tubs are needed?").answer == str(full + bool(over))
    assert solve(story + "figs are left over?").answer == str(over)
