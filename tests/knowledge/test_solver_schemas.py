"""Series, like groups, common totals and recurring events. None marks a refusal."""

import pytest

from aura.knowledge.solve.solver import solve

ORDINALS = ("first", "second", "third", "fourth", "fifth")


def rows(*counts, premise="If this pattern continues,", question=""):
    terms = [f"{count} shells in the {at} box" for count, at in zip(counts, ORDINALS, strict=False)]
    question = question or f"how many shells will she put in the {ORDINALS[len(counts)]} box?"
    return f"Ida put {', '.join(terms[:-1])} and {terms[-1]}. {premise} {question}"


SERIES = [
    (rows(3, 7, 11), "15"),
    (rows(50, 44, 38, 32), "26"),
    (rows(2, 6, 18), "54"),
    (rows(48, 24, 12), "6"),
    (rows(2, 4, 7, 11), "16"),
    (rows(1, 3, 7, 15), "31"),
    (rows(3, 7, 11, question="how many shells will be in the tenth box?"), "39"),
    (rows(3, 7), None),
    (rows(3, 7, 11, question="how many shells are there up to the fourth box?"), None),
    (rows(2, 4, 7), None),
    (rows(2, 3, 5, 8), None),  # 12 or 13
    (rows(3, 9, 4, 8), None),
    (rows(10, 6, 2), None),
    (rows(3, 7, 11, premise="Then"), None),
    (rows(3, 7, 11, premise="If this pattern does not continue,"), None),
    (rows(3, 7, 11, question="how many shells will she put in the fourth jar?"), None),
    (rows(3, 7, 11, question="how many stones will she put in the fourth box?"), None),
    (rows(3, 7, 11, question="how many shells will Rob put in the fourth box?"), None),
    (rows(3, 7, 11, question="how many shells will she sell from the fourth box?"), None),
    (rows(3, 7, 11, question="how many more shells will she put in the fourth box?"), None),
    (rows(3, 7, 11, question="how many shells will she put in the first four boxes?"), None),
    (rows(3, 7, 11, question="how many shells will she have after the fourth box?"), None),
    (
        "Rob swam 4 laps on Friday, 6 laps on Saturday and 8 laps on Sunday. If the pattern "
        "continues, how many laps will he swim on Tuesday?",
        "12",
    ),
    (
        "Rob swam 4 laps on Monday, 6 laps on Tuesday and 8 laps on Friday. If the pattern "
        "continues, how many laps will he swim on Saturday?",
        None,
    ),
    (
        "Rob saved $4 in May, $6 in June and $8 in July. If the pattern continues, how much money "
        "will he have in August?",
        None,
    ),
    (
        "Rob saved $4 in May, $6 in June and $8 in July. If the pattern continues, how much will "
        "he have saved by August?",
        None,
    ),
]

STOCKS = "Ann has 12 pens and 18 pads. "
MOST = " What is the greatest number of kits she can make?"
GROUPS = [
    (STOCKS + "She wants to use all of them to make identical kits." + MOST, "6"),
    (STOCKS + "Every kit must be the same, and nothing can be left." + MOST, "6"),
    (STOCKS + "She wants every kit to look alike, without any left over." + MOST, "6"),
    (STOCKS + "She makes identical kits. She does not want any items left over." + MOST, "6"),
    ("Ann is making identical kits out of 12 pens and 18 pads." + MOST, "6"),
    (STOCKS + "She wants to use all of them." + MOST, None),
    (STOCKS + "She divides them into equal kits, with pens and pads kept separate." + MOST, None),
    ("Ann has some clips, 4 pens and 6 pads. She divides them into equal kits." + MOST, None),
    (STOCKS + "She makes identical kits, and some items are left over." + MOST, None),
    (STOCKS + "She wants to keep a pen. She makes identical kits with none left." + MOST, None),
    (STOCKS + "She wants to give some away, and make identical kits with none left." + MOST, None),
    (STOCKS + "She uses all the pens to make identical kits." + MOST, None),
    (STOCKS + "She uses all of them to make an odd number of identical kits." + MOST, None),
    (STOCKS + "She makes identical kits with none left. Each kit has 4 pens." + MOST, None),
    (
        STOCKS + "She divides them into identical kits. If she makes the greatest number of kits, "
        "how many pads will be in each kit?",
        "3",
    ),
    (
        STOCKS + "She divides them into equal piles without mixing them. What is the greatest "
        "number of items she can put in each pile?",
        "6",
    ),
    (
        STOCKS + "She divides them into equal piles. What is the greatest number of items she can "
        "put in each pile?",
        None,
    ),
    (
        "One rope is 24 feet long and another rope is 40 feet long. Rob cuts them into pieces of "
        "equal length with nothing left over. What is the greatest length of each piece?",
        "8",
    ),
]

LOTS = "Forks come in packs of 6 and spoons come in packs of 8. "
EQUAL = LOTS + "Ida wants the same number of each. "
TOTALS = [
    ("A number is divisible by both 6 and 9. What is the smallest possible number?", "18"),
    (
        "Ida can put her stamps in rows of 6 or 10 with none left over. What is the least number "
        "of stamps she can have?",
        "30",
    ),
    ("Ida can put her stamps in rows of 6 or 10. What is the least number of stamps?", None),
    ("Ida has 60 stamps. She puts them in rows of 6 or 10. How many rows are there?", None),
    (EQUAL + "What is the least number of packs of spoons she can buy?", "3"),
    (EQUAL + "What is the least number of forks and spoons she can buy?", None),
    (EQUAL + "What is the least number of knives she can buy?", None),
    (EQUAL + "She already has 2 forks. What is the least number of forks she can buy?", None),
    (LOTS + "What is the least number of forks Ida can buy?", None),
    (LOTS + "Ida wants more forks than spoons. What is the least number of forks?", None),
    (
        "Ida plants bulbs in rows of 4, and Rob plants bulbs in rows of 10. They plant the same "
        "number of bulbs. What is the smallest number of bulbs that each could have planted?",
        "20",
    ),
]

BELLS = "One bell rings every 4 minutes and another bell rings every 6 minutes. "
AGAIN = " In how many minutes will they ring together again?"
CHORES = "Ida bakes every 4 days and Rob bakes every 10 days. "
PRIZES = "Every 4th guest gets a hat and every 6th guest gets a flag. "
RECURRENCES = [
    (BELLS + "They rang together at noon." + AGAIN, "12"),
    (BELLS + "They rang together 2 minutes ago." + AGAIN, None),
    (BELLS + "They did not ring together at noon." + AGAIN, None),
    (BELLS + "They rang together at noon. Then one bell stopped." + AGAIN, None),
    (BELLS + "They rang together at noon. How many times will they ring together in a day?", None),
    (CHORES + "They both baked today. How many days will pass until they both bake again?", "20"),
    (CHORES + "They both baked yesterday. In how many days will they both bake again?", None),
    (CHORES + "They both baked on Monday. How many days from now will they both bake?", None),
    (CHORES + "They both like bread. In how many days will they both bake again?", None),
    (CHORES + "They both baked today. In how many days will Ida bake again?", None),
    (PRIZES + "There are 100 guests. How many guests get both?", "8"),
    (PRIZES + "There are 100 guests. How many guests get a hat?", None),
    (PRIZES + "How many guests get both?", None),
    (CHORES + "They both baked today. How many days will Ida bake before they both bake?", None),
]

OTHER_WORDINGS = [
    (
        "Owen is packing lunches for a field trip. He has 20 sandwiches and 15 juice boxes, which"
        " he wants to distribute equally among some coolers, with no food or drink left over. "
        "What is the greatest number of coolers that Owen can fill?",
        "5",
    ),
    (
        "Leo has two lengths of rope, one 20 feet long and the other 8 feet long. He wants to cut"
        " them into pieces that are all the same length, without any rope left over. What is the "
        "greatest length, in feet, that he can make the pieces?",
        "4",
    ),
    (
        "Rita has two ribbons. One is 35 inches long and the other is 49 inches long. She wants "
        "to cut them into equal pieces that are as long as possible. How long should each piece "
        "be?",
        "7",
    ),
    (
        "Sam wants to plant 36 pine trees and 24 oak trees in rows. Each row must have the same "
        "number of trees and only one kind of tree. What is the greatest number of trees he can "
        "put in each row?",
        "12",
    ),
    (
        "A band has 32 drummers and 24 trumpeters. They will march in rows of equal size, and "
        "each row will have only one type of player. What is the greatest number of players that "
        "can be in each row?",
        "8",
    ),
    (
        "Kim has 27 apples and 18 oranges. She wants to make as many identical baskets as "
        "possible with no fruit left over. How many baskets can she make?",
        "9",
    ),
    (
        "Kim has 27 apples and 18 oranges. She wants to make the greatest number of identical "
        "baskets using all the fruit. How many apples will be in each basket?",
        "3",
    ),
    (
        "At a shelter, volunteers have 10 cans of beans and 15 bags of rice. They want to "
        "assemble identical food boxes, leaving nothing behind. What is the greatest number of "
        "boxes they can assemble?",
        "5",
    ),
    (
        "Pencils are sold in packages of 10 and erasers are sold in packages of 6. What is the "
        "smallest number of pencils you can buy so that there is exactly one eraser for each "
        "pencil?",
        "30",
    ),
    (
        "Ana is thinking of a number that is divisible by both 6 and 14. What is the smallest "
        "possible number that Ana could be thinking of?",
        "42",
    ),
    (
        "A red light blinks every 4 seconds. A green light blinks every 10 seconds. They just "
        "blinked at the same time. How many seconds will it be until they blink at the same time "
        "again?",
        "20",
    ),
    (
        "Al visits the library every 6 days. Bo visits the library every 4 days. They met at the "
        "library today. After how many days will they meet there again?",
        "12",
    ),
    (
        "Three bells ring every 4, 6 and 10 minutes. They ring together at noon. After how many "
        "minutes will they ring together again?",
        "60",
    ),
    (
        "Tom runs every third day and swims every fifth day. He did both today. How many days "
        "from now will he do both again?",
        "15",
    ),
    (
        "Mr. Fay is handing out tickets. He gave 2 tickets to the first child, 4 tickets to the "
        "second child, 8 tickets to the third child, and 16 tickets to the fourth child. If this "
        "pattern continues, how many tickets will the fifth child get?",
        "32",
    ),
    (
        "Ida sent 3 letters in June, 6 letters in July, 9 letters in August and 12 letters in "
        "September. If this pattern continues, how many letters will she send next?",
        "15",
    ),
]


@pytest.mark.parametrize(
    ("text", "answer"), [*SERIES, *GROUPS, *TOTALS, *RECURRENCES, *OTHER_WORDINGS]
)
def test_answer_or_refusal(text, answer):
    assert solve(text).answer == answer
