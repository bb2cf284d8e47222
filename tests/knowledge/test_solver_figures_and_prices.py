"""Figures, prices, groups, means, and stories that no organ may guess at. None marks a refusal."""

import pytest

from aura.knowledge.solve.solver import solve

CASES = [
    (
        "Ann has 12 pens and 18 pads. She gives some away. She makes identical kits with nothing "
        "left over. What is the greatest number of kits she can make?",
        None,
    ),
    (
        "Ann has 12 pens, 18 pads and some clips. She makes identical kits with nothing left "
        "over. What is the greatest number of kits she can make?",
        None,
    ),
    (
        "Ann has 12 pens and 18 pads. She makes identical kits of pens. What is the greatest "
        "number of kits she can make?",
        None,
    ),
    (
        "Ann has 12 pens and 18 pads. She makes identical kits with nothing left over. What is "
        "the greatest number of kits Rob can sell?",
        None,
    ),
    ("Ann has 12 pens and 18 pads. What is the greatest number of kits she can make?", None),
    (
        "Rolls come in packs of 6 and sausages come in packs of 8. Ida wants the same number of "
        "each. What is the least number of rolls she can buy?",
        "24",
    ),
    (
        "Rolls come in packs of 6 and sausages come in packs of 8. Ida wants the same number of "
        "each. What is the least number of packs she can buy?",
        None,
    ),
    (
        "One bell rings every 4 minutes and another bell rings every 6 minutes. In how many "
        "minutes will they ring together again?",
        None,
    ),
    (
        "One bell rings every 4 minutes and another bell rings every 6 minutes. They just rang "
        "together. How many times will they ring together again?",
        None,
    ),
    ("What comes next in the pattern 2, 3, 5, 8?", None),
    ("What is the next number in the sequence 2, 3, 5, 7, 11?", None),
    ("Look at the pattern 3, 7, 11, 15. What is the number after the next number?", None),
    (
        "Pam read 3 pages on the first day, 6 pages on the second day and 9 pages on the third "
        "day. If the pattern continues, how many pages will she have read by the sixth day?",
        None,
    ),
    ("Joe scored 80, 90 and 70 on his tests. What is his average score?", "80"),
    ("Joe scored 80, 90 and 70 on his tests. What is his average height?", None),
    (
        "The lowest score is dropped. Joe scored 80, 90 and 70 on his tests. What is his average "
        "score?",
        None,
    ),
    ("A rectangle is 5 cm long and 3 cm wide. What is its area?", "15"),
    ("A rectangular garden measures 8 by 3 meters. What is its perimeter?", "22"),
    ("A field is 2 m long and 50 cm wide. What is its area in square meters?", "1"),
    ("A square has an area of 49 square feet. What is its perimeter?", "28"),
    ("A box is 5 cm long, 3 cm wide and 2 cm high. What is its volume?", "30"),
    ("A triangle has a base of 10 cm and a height of 4 cm. What is its area?", "20"),
    ("A circle has a radius of 10 cm. What is its area?", None),
    ("A square has an area of 50 square feet. What is its perimeter?", None),
    ("A triangle has a base of 10 cm and a height of 4 cm. What is its perimeter?", None),
    ("A rectangle has a perimeter of 10 cm and a length of 8 cm. What is its width?", None),
    ("A lawn is 5 m long and 3 m wide. A shed stands on it. What is the area of the shed?", None),
    ("The room is 5 m long and the rug is 3 m wide. What is the area of the room?", None),
    ("A room is 10 feet long and 8 feet high. What is the area of the room?", None),
    ("The sum of the sides of a square is 20 cm. What is the area of the square?", None),
    ("A jacket costs $80. It is on sale for 25% off. What is the sale price?", "60"),
    ("A jacket costs $80. It is on sale for 25% off. How much do you save?", "20"),
    ("A jacket costs $80. Hats are 25% off. How much do you pay for the jacket?", None),
    ("A jacket costs $80. It is 25% off. The sales tax is 5%. What is the total cost?", "63"),
    ("A meal costs $40. The tax is 5% and the tip is 20%. What is the total cost?", None),
    ("The bill is $40. Ida leaves a 15% tip. How much is the tip?", "6"),
    ("The bill is $40. Ida leaves a 15% tip. How much does she pay in all?", "46"),
    ("Rob buys 4 mugs that each cost $4. He gets a 25% discount. What does he pay?", "12"),
    ("A lamp costs $30. Ida gets a $4 discount. How much does she pay?", "26"),
    ("Ida paid $51 for boots. They were 75% off. What was the original price?", "204"),
    ("Ida paid $51 for boots. They were 75% off. How much did she save?", None),
    ("A lamp costs $21 including 5% tax. How much is the tax?", None),
    ("A lamp costs $30. It is 120% off. What is the sale price?", None),
    ("A lamp costs $30. Ida has $50. The tax is 10%. How much does she have left?", None),
    ("A lamp costs $30. The tax is 10%. How much money is left?", None),
    ("A stock rose from $60 to $50. What was the percent increase?", None),
    ("I buy 100 shares at $20 each and sell them at $17 each. What is my profit?", None),
    ("I buy 100 shares at $20 each and sell 40 of them at $23 each. What is my profit?", None),
    ("Ida worked from 9 pm to 5 am. How many hours did she work?", None),
    ("Ida worked from 9 am to 5 pm with a break for lunch. How many hours did she work?", None),
    ("Ida worked from 9 am to 5 pm. How many hours did she sleep?", None),
    ("Ida starts at 9 am and Rob finishes at 5 pm. How many hours does Ida work?", None),
    (
        "Priya has 24 stickers and 36 pencils to put into goody bags. She wants each bag to be "
        "the same, with nothing left over. What is the greatest number of goody bags she can "
        "make?",
        "12",
    ),
    (
        "At a shop, pens are sold in boxes of 8 and pencils are sold in boxes of 6. Ms. Yu wants "
        "to buy the same number of pens and pencils. What is the minimum number of each that she "
        "has to buy?",
        "24",
    ),
    ("A rug is 7 feet long and 4 feet wide. What is the perimeter of the rug?", "22"),
    ("An island was 3 miles wide and 9 miles long. What is the area of the island?", "27"),
    ("Each side of a square table is 3 feet long. What is the table's perimeter?", "12"),
    (
        "The length of a rectangle is 3 cm more than its width. The perimeter is 26 cm. Find the "
        "width.",
        "5",
    ),
    (
        "The length of a rectangle is twice its width. If the perimeter is 36 m, find the length.",
        "12",
    ),
    (
        "The length of a rectangle is 3 times more than its width. The perimeter is 40 cm. Find "
        "the width.",
        None,
    ),
    (
        "The length of a rectangle is 2 cm less than 3 times its width. The perimeter is 28 cm. "
        "Find its area.",
        "40",
    ),
    ("The sides of a triangle are 1 cm, 2 cm and 9 cm. Find its perimeter.", None),
    (
        "Ann has 12 pens and 18 pads. Bo has 3 more than Ann. She makes identical kits. What is "
        "the greatest number of kits she can make?",
        None,
    ),
    ("A shirt costs $5 more than a hat. It is 20% off. What is the sale price?", None),
    (
        "A lamp costs $30 and a rug costs $50. There is a 10% discount on the lamp. How much does"
        " Ida pay in total?",
        None,
    ),
    (
        "Ida buys a lamp for $30 and a rug for $50. The sales tax is 10%. How much does she pay "
        "in total?",
        "88",
    ),
    ("Ida buys 3 shirts at $20 each. She gets 50% off a shirt. How much does she pay?", None),
    ("A lamp costs $30. Rob gets a 20% discount. How much does Ida pay?", None),
    ("A lamp costs $30. Ida gets a 20% discount. How much does the lamp cost?", None),
    ("A lamp costs $30. Ida gets a discount. How much does she pay?", None),
    ("A lamp costs $30. Ida does not get the 20% discount. How much does she pay?", None),
    ("Ida has $100. A lamp costs $30. She gets a 20% discount. How much does she have left?", None),
    ("Ida earns $500. The tax is 10%. How much does she pay?", None),
    ("Ida paid $54 with an 8% tax. How much did she pay in total?", None),
    ("Ida paid $54 for a lamp. The tax was 8%. How much was the tax?", None),
    ("Ida buys 10 pens at $2 each and sells 6 pens at $3 each. What is her profit?", None),
    ("Ida buys 10 pens at $2 each. Rob sells pens at $3 each. What is Ida's profit?", None),
    ("Rob bought a bike for $80 and sold it for $100. What was his profit?", "20"),
    ("Rob bought a bike for $80 and sold it for $100. What was Ida's profit?", None),
    (
        "Rob bought a bike for $80. He spent $5 on paint and sold the bike for $100. What was his"
        " profit?",
        "15",
    ),
    ("A garden in a square park has a perimeter of 40 m. What is the area of the garden?", None),
    (
        "Ann has 12 pens and 18 pads. She wants to divide the pens into identical groups with no "
        "pens left over. What is the greatest number of groups she can make?",
        None,
    ),
    (
        "Ann has 12 pens and 18 pads. Rob has 4 pens. She makes identical kits with nothing left "
        "over. What is the greatest number of kits she can make?",
        None,
    ),
    (
        "A cap costs $12 and a belt costs $9. Rob buys a cap and pays with a $50 bill. How much "
        "change does he get?",
        None,
    ),
    (
        "Rob has $7. A cap costs $12 and a belt costs $9. How much more money does Rob need to "
        "buy the cap?",
        None,
    ),
    (
        "A coat costs $80 and a hat costs $20. Rob buys the coat. He gets a 10% discount. How "
        "much does he pay?",
        None,
    ),
    ("A lamp costs $30. It was 20% off last week. How much does Ida pay?", None),
    (
        "Rob bought a bike and a helmet for $200. He sold the bike for $250. What was his profit?",
        None,
    ),
    (
        "Ida has 63 pears. She packs some of them in boxes. Each box holds 9 pears. How many "
        "boxes does she use?",
        None,
    ),
    ("Ida and Rob have a $40 meal. They each leave a $3 tip. How much do they pay in all?", None),
    (
        "Rob buys a bike for $100 and a lock. He sells the bike and the lock for $150. What is "
        "his profit?",
        None,
    ),
]


@pytest.mark.parametrize(("text", "answer"), CASES)
def test_answer_or_refusal(text, answer):
    assert solve(text).answer == answer
