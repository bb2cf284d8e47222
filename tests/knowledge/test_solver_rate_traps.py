"""Stories that differ by a word or a clause from one that a rate would answer."""

import pytest

from aura.knowledge.solve.solver import solve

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
    "an age that counts nothing": (
        "Ida is 8 years old and has 40 books. How many books does she read each year?",
        None,
    ),
    "a holder's own weight": (
        "A crate with 5 melons weighs 40 pounds. How much does each melon weigh?",
        None,
    ),
    "a way gone together": (
        "5 friends walked 40 miles together. How far did each friend walk?",
        "40",
    ),
    "a narrower sort in each": (
        "There are 40 pupils in 5 classes. How many girls are in each class?",
        None,
    ),
    "only some that are shared": (
        "Ida has 40 pens. She shares some equally among 5 friends. How many does each friend get?",
        None,
    ),
    "a rate for one weekday": (
        "Ida runs 3 miles each morning and 2 miles each Sunday. How many miles does she run in a "
        "week?",
        "23",
    ),
    "hours of chores": (
        "Ida reads 20 pages an hour. She has 3 hours of chores. How many pages does she read?",
        None,
    ),
    "the pace of another task": (
        "Ida reads 10 pages a day. She wrote 20 pages. How many days did it take?",
        None,
    ),
    "an outing after the goods": (
        "Ida had $30. She bought 4 pens and went to a movie. She has $10 left. How much did each "
        "pen cost?",
        None,
    ),
    "slices of another food": (
        "A pie has 8 slices. Ida ate 16 slices of pizza. How many pies did she eat?",
        None,
    ),
    "a packing that came first": (
        "Ida has 30 eggs. Rob eats 6 of them. Before that she packed them 6 to a box. How many "
        "boxes did she fill?",
        "5",
    ),
    "more of an untold number": (
        "Ida bought pens. A pen costs $2. How much did she spend in all if she bought 3 more pens?",
        None,
    ),
    "the hours that are not given to it": (
        "Rob paints 5 hours a day. How many hours a day does he not paint?",
        "19",
    ),
    "several who work at once": (
        "A salon has 4 stylists. Each trim takes 15 minutes. How many trims can the salon do in 2"
        " hours?",
        "32",
    ),
    "a period left out of the second price": (
        "A stable charges $30 a night for a horse and $20 for a pony. Ida boards 2 horses and a "
        "pony for 3 nights. What is her bill?",
        "240",
    ),
    "a rate that replaces another": (
        "Rob eats 4 figs a day. His doctor tells him to eat 50% more. How many figs will he eat "
        "in a week?",
        "42",
    ),
    "a count on both sides": (
        "A firm has 5 vans. Each drives 80 miles a day and gets 20 miles per gallon. Gas is $4 a "
        "gallon. What's the daily gas cost?",
        "80",
    ),
}


@pytest.mark.parametrize(("text", "answer"), TRAPS.values(), ids=TRAPS)
def test_is_not_misled(text, answer):
    assert solve(text).answer in (None, answer)
