"""Stories that differ in a word or a clause from one that a schema answers, and have no answer."""

import pytest

from aura.knowledge.solve.solver import solve

NEAR_MISSES = [
    (
        "Ida read 3 pages on Monday, 6 pages on Tuesday and 9 pages on Wednesday. If this pattern"
        " continues, how many pages will she have read on Thursday?"
    ),
    (
        "Ida read 3 pages on Monday, 6 pages on Tuesday and 9 pages on Wednesday. If this pattern"
        " continues, how many pages will she read next Friday?"
    ),
    (
        "Ida read 3 pages on Monday, 6 pages on Tuesday and 9 pages on Wednesday. If this pattern"
        " continues, how many pages will she write on Thursday?"
    ),
    (
        "Ida read 3 pages on Monday, 6 pages on Tuesday and 9 pages on Wednesday. If this pattern"
        " continues, how many pages will her brother read on Thursday?"
    ),
    (
        "Ida read 3 pages on Monday, 6 pages on Tuesday and 9 pages on Wednesday. If this pattern"
        " continues, how many pages will be left on Thursday?"
    ),
    (
        "Ida read 3 pages on Monday, 6 pages on Tuesday and 9 pages on Wednesday. She does not "
        "read on Thursday. If this pattern continues, how many pages will she read on Friday?"
    ),
    (
        "Ida saved $3 in January, $6 in February and $9 in March. If this pattern continues, how "
        "much money will there be in April?"
    ),
    (
        "Ida sold 3 pies on Monday, 6 pies on Tuesday and 9 pies on Wednesday. If this pattern "
        "continues, how many pies will there be on Thursday?"
    ),
    (
        "Ida put 3 pens in the first box, 6 pens in the second box and 9 pens in the third box. "
        "If this pattern continues, how many red pens will be in the fourth box?"
    ),
    (
        "Ida read 3 pages on Monday, 6 pages on Tuesday and some pages on Wednesday. If this "
        "pattern continues, how many pages will she read on Thursday?"
    ),
    (
        "Ann has 12 pens and 18 pads. She divides them into identical kits. What is the greatest "
        "number of pens in each kit?"
    ),
    (
        "Ann has 12 pens and 18 pads. She divides them into identical kits. What is the least "
        "number of kits she can make?"
    ),
    (
        "Ann has 12 pens and 18 pads. She divides them into identical kits. What is the greatest "
        "number of kits her brother can sell?"
    ),
    (
        "Ann has 12 pens and 18 pads. She divides them into identical kits. What is the greatest "
        "number of erasers she can use?"
    ),
    (
        "Ann has 12 pens and 18 pads. She divides them into identical kits. What is the greatest "
        "number of kits she can have left over?"
    ),
    (
        "Ann has 12 pens and 18 pads. She gives some pens to Bo. She divides the rest into "
        "identical kits. What is the greatest number of kits she can make?"
    ),
    (
        "Ann has 12 pens and 18 pads. She also has erasers. She divides them into identical kits."
        " What is the greatest number of kits she can make?"
    ),
    (
        "Ann has 12 pens, 18 pads and erasers. She divides them into identical kits. What is the "
        "greatest number of kits she can make?"
    ),
    (
        "Ann has 12 pens and 18 pads. She wants to buy more. She divides them into identical "
        "kits. What is the greatest number of kits she can make?"
    ),
    (
        "Ann has 12 pens and 18 pads. She wants to lose the broken ones. She divides them into "
        "identical kits. What is the greatest number of kits she can make?"
    ),
    (
        "Ann has 12 pens and 18 pads. She divides them into equal groups. Each group has only "
        "pens. What is the greatest number of groups she can make?"
    ),
    (
        "Ann has 12 pens and 18 pads. She divides them into groups of the same size. What is the "
        "greatest number of groups she can make?"
    ),
    (
        "Forks come in packs of 6 and spoons come in packs of 8. Ida wants to spend the same "
        "amount on each. What is the least number of forks she can buy?"
    ),
    (
        "Forks come in packs of 6 and spoons come in packs of 8. Ida wants the same number of "
        "each. What is the least amount of money she can spend?"
    ),
    (
        "Forks come in packs of 6 and spoons come in packs of 8. Ida wants the same number of "
        "forks and knives. What is the least number of forks she can buy?"
    ),
    (
        "Forks come in packs of 6, spoons come in packs of 8 and knives come in packs. Ida wants "
        "the same number of each. What is the least number of forks she can buy?"
    ),
    (
        "Forks come in packs of 6 and spoons come in packs of 8. Ida already has some forks. She "
        "wants the same number of each. What is the least number of forks she can buy?"
    ),
    (
        "Forks come in packs of 6 and spoons come in packs of 8. Ida wants the same number of "
        "each. What is the greatest number of forks she can buy?"
    ),
    (
        "Ida swims every 4 days and Rob swims every 6 days. They both swam today. In how many "
        "days will they both run again?"
    ),
    (
        "Ida swims every 4 days and Rob swims every 6 days. They both ran today. In how many days"
        " will they both swim again?"
    ),
    (
        "Ida swims every 4 days and Rob swims every 6 days. They both swam today. In how many "
        "days will they swim together for the third time?"
    ),
    (
        "Ida swims every 4 days and Rob swims every 6 days. They both swam this week. In how many"
        " days will they both swim again?"
    ),
    (
        "Ida swims every 4 days and Rob swims every 6 days. Al swims too. They all swam today. In"
        " how many days will they all swim again?"
    ),
    (
        "Ida swims every 4 days and Rob swims every 6 days. They both swam today. How many days "
        "will they both swim in June?"
    ),
    (
        "Ida swims every 4 days and Rob swims every 6 days. They both swam today. How many days "
        "do they swim in all?"
    ),
    (
        "Ida swims every 4 days and Rob swims every 6 days. They both swam today. How many days "
        "are between the two times they both swim?"
    ),
    (
        "Ida swims every 4 days and Rob swims every 6 days. They both will swim on Friday. In how"
        " many days will they both swim again?"
    ),
    (
        "Ida runs a lap in 4 minutes and Rob runs a lap in 6 minutes. They start together. How "
        "many minutes do they run in all?"
    ),
    (
        "A rug is 8 feet long and 3 feet wide. How many feet of tape are needed to go around the "
        "room?"
    ),
    (
        "A box is 8 feet long and 3 feet wide. How many square feet of paper are needed to cover "
        "the box?"
    ),
    (
        "A garden is 8 meters long and 3 meters wide. One side is against a wall. How many meters"
        " of fence are needed to enclose the garden?"
    ),
    ("A garden is 8 meters long and 3 meters wide. How many posts are needed to go around it?"),
    ("A garden is 8 meters long and 3 meters wide. How much wood is needed to fence the garden?"),
    (
        "A garden is 8 meters long and 3 meters wide. How much paint is needed to go around the "
        "garden?"
    ),
    (
        "A garden is 8 meters long and 3 meters wide. Ida has some fence. How many meters of "
        "fence does she need to buy to go around it?"
    ),
    (
        "A field is 50 meters long and 40 meters wide. Ida ran around the field 3 times. How "
        "far did Rob run?"
    ),
    ("A road is 8 miles long. Ida drove around the lake 3 times. How far did she drive?"),
    ("A square has a side of 4 cm. What is the area of a triangle?"),
    (
        "A room is 8 feet long and 3 feet wide. Carpet costs $2 per square foot. How much will it"
        " cost to carpet the hall?"
    ),
    (
        "A tile is 2 feet long and 3 feet wide. Tiles cost $2 per square foot. Ida buys some "
        "tiles. How much does she pay?"
    ),
    ("A cube has edges of 3 cm. What is its area?"),
    ("A cube has edges of 3 cm. What is its perimeter?"),
    ("A ball has a radius of 3 cm. What is its area? Use 3.14 for pi."),
    ("A can has a radius of 3 cm. What is its area? Use 3.14 for pi."),
    ("The ratio of boys to girls is 3:4. There are 12 boys. How many girls are absent?"),
    ("The ratio of boys to girls is 3:4. There are 12 boys. How many girls wear hats?"),
    (
        "The ratio of boys to girls in the class is 3:4. There are 12 boys in the gym. How many "
        "girls are in the class?"
    ),
    (
        "The ratio of boys to girls in the class is 3:4. There are 12 boys in the class. How many"
        " girls are in the school?"
    ),
    (
        "The ratio of cats to dogs is 3:4. There are 14 animals. There are some birds too. How "
        "many cats are there?"
    ),
    ("The ratio of cats to dogs is 3:4. There are 12 cats. How many more dogs are needed?"),
    ("The ratio of pens to pads is 2:3. Ida buys 10 pens. How many pads does she have now?"),
    ("The ratio of pens to pads is 2:3. Ida has 10 pens. How many pads does she buy?"),
    ("The ratio of pens sold to pads sold is 2:3. The shop has 10 pens. How many pads were sold?"),
    (
        "The ratio of pens sold to pads sold is 2:3. 10 pens were sold. How many pads does the "
        "shop have?"
    ),
    ("The ratio of Ida's age to Rob's age is 2:3. Ida has 10 pens. How many pens does Rob have?"),
    ("The ratio of Ida's age to Rob's age is 2:3. Ida has $10. How old is Rob?"),
    (
        "The ratio of red pens to blue pens is 2:3. There are 10 red cups. How many blue cups are"
        " there?"
    ),
    ("The ratio of boys to girls was 3:4. Now there are 12 boys. How many girls are there now?"),
    ("Ida scored 80, 90 and 70 on her math tests. What is her average score on her history tests?"),
    ("Ida scored 80, 90 and 70. What is the average of her passing scores?"),
    ("Ida scored 80, 90 and 70. She took four tests. What is her average score?"),
    ("Ida took some tests. She scored 80, 90 and 70 on three of them. What is her average score?"),
    ("Ida sold 8, 3 and 10 kites and some balls. What is the average number of balls she sold?"),
    (
        "The shop sells kites and balls. It sold 8, 3 and 10 kites. What is the average number of"
        " balls it sold?"
    ),
    (
        "Ida sold 8 kites on Monday and 4 kites on Tuesday. She sold some on Wednesday. What is "
        "the average number of kites she sold?"
    ),
    ("A hat costs $50. The tax rises by 10%. How much does the hat cost now?"),
    ("Ida has 50 pens. She loses 10%. How many pads does she have now?"),
    ("Ida invests $1,000 at 5% simple interest for 3 years. How much money does she have now?"),
    ("Ida borrows $1,000 at 5% simple interest for 3 years. How much money will she have?"),
    (
        "Ida has $1,000 in her wallet. Her bank pays 5% simple interest. How much will she have "
        "after 3 years?"
    ),
    (
        "Ida saves $100 in interest at 5% simple interest for 2 years. How much interest does she"
        " earn?"
    ),
    (
        "Ida has $100. She buys a lamp for $30 and some bulbs. The tax is 10%. How much money "
        "does she have left?"
    ),
    ("A hat costs $40. Ida gets a 10% discount for buying a scarf. How much does she pay in all?"),
    (
        "I think of a number. I double it. I add 4 to the number. The result is 20. What is the "
        "number?"
    ),
    (
        "Kim has 27 apples and 18 oranges. She wants to make as many identical baskets as "
        "possible with no fruit left over. How many baskets can Rob make?"
    ),
    (
        "Kim has 27 apples and 18 oranges. She wants to make as many identical baskets as "
        "possible with no fruit left over. How many baskets are left over?"
    ),
    (
        "Kim has 27 apples and 18 oranges. She wants to make as many identical baskets as "
        "possible with no fruit left over. How many green apples are in each basket?"
    ),
    (
        "Kim has 27 apples and 18 oranges. She wants to make as many identical baskets as "
        "possible with no fruit left over. How many baskets will she sell?"
    ),
    (
        "Rita has two ribbons. One is 35 inches long and the other is 49 inches long. She wants "
        "to cut them into equal pieces that are as short as possible. How long should each piece "
        "be?"
    ),
    (
        "Rita has two ribbons. One is 35 inches long and the other is 49 inches long. She wants "
        "to cut one of them into equal pieces that are as long as possible. How long should each "
        "piece be?"
    ),
    (
        "A board is 35 inches long and 49 inches wide. Rita cuts it into equal strips with "
        "nothing left over. What is the greatest width of a strip?"
    ),
    (
        "Ann bought 12 pens and 18 pads in shops. She makes identical kits. What is the greatest "
        "number of kits she can make?"
    ),
    (
        "Ann has 12 pens and 18 pads. She keeps them in boxes. She makes identical kits. What is "
        "the greatest number of kits she can make?"
    ),
    (
        "Al visits the library every 6 days. Bo visits the library every 4 days. They met at "
        "school today. After how many days will they meet at the library again?"
    ),
    (
        "Three bells ring every 4, 6 and 10 minutes. Two ring together at noon. After how many "
        "minutes will they ring together again?"
    ),
    (
        "Ida sent 3 letters in June, 6 letters in July and 9 letters in August. If this pattern "
        "continues, how many letters will she get in September?"
    ),
    (
        "Ida gave 3 pens to the first child, 6 pens to the second child and 9 pens to the third "
        "child. If this pattern continues, how many pens will the fourth child give?"
    ),
    (
        "Ida sold 3 pens in June, 6 pens in July and 9 pens in August. If this pattern continues,"
        " how many pens will be bought in September?"
    ),
]


@pytest.mark.parametrize("text", NEAR_MISSES)
def test_is_refused(text):
    assert solve(text).status == "refused"
