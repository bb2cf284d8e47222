"""Changes in percent, interest, adjustments of a bill, and means. None marks a refusal."""

import pytest

from aura.knowledge.solve.solver import solve

CHANGES = [
    ("A stock rose from $40 to $50. What was the percent increase?", "25"),
    ("A stock fell from $50 to $40. What was the percentage decrease?", "20"),
    ("A stock fell from $50 to $40. What was the percent increase?", None),
    ("A stock rose from $60 to $50. What was the percent increase?", None),
    ("The price of a share went up from $40 to $50. By what percent did it rise?", "25"),
    ("The price of a share went from $80 to $60. By what percent did the price drop?", "25"),
    ("A share was $40 last week. Now it is $50. What is the percent increase?", "25"),
    (
        "Last month a kettle cost $80. It is now on sale for $72. What percent is the discount?",
        "10",
    ),
    ("A stock is worth $50. It rises by 20%. What is its new price?", "60"),
    ("A stock costs $50. Its price falls 10%. How much does it cost now?", "45"),
    ("A stock is worth $100. It rises 20% and then falls 20%. What is it worth now?", "96"),
    ("The price of a ticket increased by 25% to $50. What was the original price?", "40"),
    (
        "The price of a ticket increased by 25%. It now costs $50. What was the original price?",
        "40",
    ),
    ("A ticket costs $40. The price is reduced by 5%. What is the new price?", "38"),
    (
        "A ticket costs $40. The theater raises the price by 10%. How much does a ticket cost now?",
        "44",
    ),
    (
        "A ticket costs $40. The price of popcorn rises by 10%. How much does a ticket cost now?",
        None,
    ),
    ("A ticket costs $40. The price rises by 10%. How much does a drink cost now?", None),
    ("A ticket costs $40. The price rises by 10% each year. What is the new price?", None),
    ("A ticket costs $40. The price rises by 10%. How much is the increase?", "4"),
    ("Ida earns $2,000 a month. She gets a 10% raise. How much does she earn a month now?", "2200"),
    ("Ida earns $2,000 a month. Rob gets a 10% raise. How much does she earn a month now?", None),
    ("Ida's salary is $30,000. She gets a 5% raise. What is her new salary?", "31500"),
    ("My account has $10,000. It loses 5%. How much is in the account now?", "9500"),
    ("My account is worth $10,000. It gains 8%. What is it worth now?", "10800"),
    ("I bought a stock at $40 and sold it at $50. What was my percent gain?", "25"),
    ("I bought a bike for $80 and sold it for $100. What was my profit percentage?", "25"),
    ("I bought a bike for $80 and sold it for $60. What was my percent loss?", "25"),
    ("A town has 2,000 people. The population grows by 5%. How many people are there now?", "2100"),
    ("A sweater priced at $40 is marked down 25%. What is the sale price?", "30"),
    ("A sweater costs $40. It is marked down by 25%. What is the sale price?", "30"),
    (
        "Ida deposits $1,000 at 5% simple interest per year. How much interest does she earn in 3"
        " years?",
        "150",
    ),
    (
        "Ida invests $1,000 at an annual simple interest rate of 5% for 3 years. How much money "
        "will she have at the end?",
        "1150",
    ),
    ("Ida borrows $500 for 2 years at 10% simple interest. How much must she repay?", "600"),
    ("Ida borrows $500 for 2 years at 10% simple interest. How much interest does she pay?", "100"),
    ("What is the simple interest on $2,000 at 4% for 5 years?", "400"),
    (
        "Ida puts $200 in an account that pays 10% interest a year. How much will she have after "
        "one year?",
        "220",
    ),
    (
        "Ida puts $200 in an account that pays 10% interest a year. How much will she have after "
        "2 years?",
        None,
    ),
    (
        "Ida puts $200 in an account that pays 10% interest compounded annually. How much will "
        "she have after 2 years?",
        "242",
    ),
    (
        "Ida has $400 in her savings account. She earns 10% interest each year. How much will she"
        " have in the account after a year?",
        "440",
    ),
    (
        "Rob invests $1000. He gets 6% simple interest. How much money does he have after 5 years?",
        "1300",
    ),
    (
        "Ida invests $1,200 at 5% simple interest per year. How much interest does she earn in 6 "
        "months?",
        "30",
    ),
    (
        "Ida invests $1,000 at 5% simple interest per year. She takes some out. How much interest"
        " does she earn in 3 years?",
        None,
    ),
    (
        "Ida invests $1,000 at 5% simple interest per year. How much interest does Rob earn in 3 "
        "years?",
        None,
    ),
    (
        "Ida invests $1,000 each year at 5% simple interest. How much interest does she earn in 3"
        " years?",
        None,
    ),
    ("A camera costs $200 plus 6% tax. What is the total price?", "212"),
    ("A meal costs $40. Ida gives the waiter a 10% tip. How much does she pay in all?", "44"),
    ("A meal costs $40. Ida tips 20%. How much does she pay in all?", "48"),
    (
        "Rob buys a desk for $380 and a chair for $200. He gets a $60 discount. How much does "
        "he pay?",
        "520",
    ),
    (
        "Ida bought a hat for $34 and a scarf for $16. She had a coupon for $5 off. How much did "
        "she pay?",
        "45",
    ),
    ("Ida bought a hat for $34. She used a $5 coupon. How much did she pay?", "29"),
    (
        "Ida orders eggs for $5 and tea for $3. The tax is $1. How much change does she get from "
        "$15?",
        "6",
    ),
    (
        "Ida has $100. She buys a lamp for $30. The tax is 10%. How much money does she have left?",
        "67",
    ),
    (
        "Ida buys 6 shirts that cost $20 each. She gets a 30% discount for buying in bulk. How "
        "much does she pay?",
        "84",
    ),
    (
        "Rob buys 3 sets of pens. Each set costs $10. He pays 10% tax on the order. How much "
        "does he pay in total?",
        "33",
    ),
    (
        "A lamp's original price is $96. There is a discount of 25%. How much does Ida pay?",
        "72",
    ),
    (
        "Ida bought 25 plums for $10. She sells each one for $1. How much profit does she make?",
        "15",
    ),
    (
        "Ida spent $24 on supplies. She sold 21 cups for $4 each. How much profit did she make?",
        "60",
    ),
    (
        "The clay cost $40. Ida sells 30 mugs for $8 each. How much does she make in profit?",
        "200",
    ),
    ("Ida sold 5 hats for $9 each. The wool had cost her $12. How much did she gain?", "33"),
]

MEANS = [
    ("Ida's spelling scores were 8, 10, 7 and 9. What is her mean score?", "17/2"),
    (
        "A farm recorded rainfall of 3, 7, 2, 8 and 5 millimeters in five weeks. What was the "
        "average daily rainfall?",
        None,
    ),
    ("Four kittens weighed 6, 9, 7 and 10 pounds. What is the mean weight of the kittens?", "8"),
    ("Five kittens weighed 6, 9, 7 and 10 pounds. What is the mean weight of the kittens?", None),
    ("Four kittens weighed 6, 9, 7 and 10 pounds. What is the mean age of the kittens?", None),
    ("Ida scored 80, 90 and 70. What is Rob's average score?", None),
    ("Ida scored 80, 90 and 70. Rob scored 60, 50 and 40. What is Rob's average score?", None),
    ("Ida scored 80, 90 and 70. Then she scored 100. What is her average score?", None),
    ("Ida scored 80, 90 and 70. What is the average of her first two scores?", None),
    ("Ida scored 80, 90 and 70. Her average is good. What is her total score?", None),
    (
        "Ida asked her friends how many pets they had and wrote down the results: 1, 4, 0 and 2. "
        "What is the mean of the results?",
        "7/4",
    ),
    (
        "Ida sold 8 kites on Monday, 3 kites on Tuesday and 10 kites on Friday. What is the "
        "average number of kites she sold?",
        "7",
    ),
    ("Ida paid $4, $6 and $11 for three books. What was the average cost of the books?", "7"),
    ("Ida ran 3 miles, 5 miles and 10 miles. What was her average distance?", "6"),
    ("Ida ran 3 miles, 5 miles and 10 miles. What was her average speed?", None),
]


@pytest.mark.parametrize(("text", "answer"), [*CHANGES, *MEANS])
def test_answer_or_refusal(text, answer):
    assert solve(text).answer == answer
