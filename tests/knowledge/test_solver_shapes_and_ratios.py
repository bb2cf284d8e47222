"""Measures of figures, and ratios. None marks a refusal."""

import pytest

from aura.knowledge.solve.solver import solve

SHAPES = [
    ("A rectangle has length 8 cm and width 5 cm. What is its area?", "40"),
    ("Find the area of a rectangle with a length of 8 cm and a width of 5 cm.", "40"),
    ("Find the area of a rectangle whose length is 8 cm and width is 5 cm.", "40"),
    ("Find the perimeter of a square of side 9 cm.", "36"),
    ("What is the area of a square with sides of 9 cm?", "81"),
    ("What is the perimeter of a square whose sides are 7 feet long?", "28"),
    ("A square has sides that measure 15 cm. What is its area?", "225"),
    ("A square lawn is 30 meters on each side. What is its area?", "900"),
    ("The side of a square is 6 cm. Find its area.", "36"),
    ("The perimeter of a square field is 68 yards. What is the length of each side?", "17"),
    ("A mat is a square with a perimeter of 44 inches. How long is each side?", "11"),
    (
        "A sign is in the shape of an equilateral triangle. Its perimeter is 51 inches. Find the "
        "measure of each side of the sign.",
        "17",
    ),
    (
        "A garden is shaped like a rectangle. It is 8 m long and 3 m wide. What is the distance "
        "around the garden?",
        "22",
    ),
    ("A garden is 8 meters in length and 3 meters in width. What is its area?", "24"),
    (
        "A garden is 8 meters long and 3 meters wide. How many meters of fence are needed to go "
        "around it?",
        "22",
    ),
    (
        "A garden is 8 meters long and 3 meters wide. How much fencing is needed to enclose the "
        "garden?",
        "22",
    ),
    (
        "A room is 8 feet long and 3 feet wide. How many square feet of carpet are needed to "
        "cover the floor?",
        "24",
    ),
    ("A room is 8 feet long and 3 feet wide. How many square feet is the room?", "24"),
    ("A pen is 8 feet long and 3 feet wide. How far is it around the pen?", "22"),
    ("It is 20 feet around a square pen. What is its area?", "25"),
    ("A square pen is 20 feet around. What is its area?", None),
    (
        "Rob used 70 feet of fencing to enclose a rectangular pen. Its length is 20 feet. How "
        "wide is it?",
        "15",
    ),
    (
        "A field is 50 meters long and 40 meters wide. Ida ran around the field 3 times. How "
        "far did she run?",
        "540",
    ),
    ("Each side of a regular pentagon is 9 cm. Find its perimeter.", "45"),
    ("A triangle has sides of 13 cm, 17 cm and 22 cm. What is its perimeter?", "52"),
    ("The sides of a triangle are 3 cm, 4 cm and 5 cm. Find its perimeter.", "12"),
    (
        "The area of a triangular flag is 54 square feet and its base is 9 feet. Find the height "
        "of the flag.",
        "12",
    ),
    ("A parallelogram has base 14 m and height 6 m. Find its area.", "84"),
    ("A round rug has a radius of 3 feet. What is the rug's area? Use 3.14 for pi.", "1413/50"),
    ("A plate has a diameter of 10 inches. What is its circumference? (Use π = 3.14)", "157/5"),
    ("A wheel has a circumference of 44 cm. Take pi as 22/7. What is its radius?", "7"),
    ("A box is 6 inches by 4 inches by 2 inches. What is its volume?", "48"),
    ("A cube has edges of 3 cm. What is its volume?", "27"),
    (
        "A rug is 3 feet long and 6 feet wide. A mat is 2 feet long and 4 feet wide. What is the "
        "difference in area between the rug and the mat?",
        "10",
    ),
    (
        "A rug is 3 feet long and 6 feet wide. A mat is 2 feet long and 4 feet wide. What is the "
        "total area of the rug and the mat?",
        "26",
    ),
    (
        "A rug is 3 feet long and 6 feet wide. A mat is 2 feet long and 4 feet wide. What is the "
        "area of the mat?",
        "8",
    ),
    (
        "A rug is 3 feet long and 6 feet wide. A mat is 2 feet long and 4 feet wide. How much "
        "greater is the area of the rug than the area of the mat?",
        "10",
    ),
    (
        "A rectangle is 18 cm long, and a square has a side of 15 cm. The rectangle's perimeter"
        " is equal to the square's perimeter. Find the area of the rectangle.",
        "216",
    ),
    (
        "A sheet of cardboard was cut so that it was 8 feet by 3 feet. Find the perimeter of "
        "the board.",
        "22",
    ),
    ("A poster was 4 inches wide and 7 inches tall. What is the area of the poster?", "28"),
    (
        "A rug had a length of 2 feet and a total area of 10 square feet. What is the width of "
        "the rug?",
        "5",
    ),
    ("A lawn had an area of 20 square feet. If it was 5 feet wide, how long was it?", "4"),
    (
        "Ida was painting a picture frame. The frame was 9 inches wide and 10 inches tall. What "
        "is the perimeter of the picture frame?",
        "38",
    ),
    (
        "At the park a new sandbox was 3 meters wide and 7 meters long. What is the perimeter of "
        "the sandbox?",
        "20",
    ),
    (
        "The woods behind Ida's house were 2 miles wide and 6 miles long. What is the area of the"
        " woods?",
        "12",
    ),
    (
        "The woods behind Ida's house were 2 miles wide and have an area of 12 square miles. What"
        " is the length of the woods?",
        "6",
    ),
    ("A tub has a length of 4 feet and a width of 3 feet. What is the perimeter of the tub?", "14"),
    (
        "The surface of a book is 2 inches wide and 3 inches long. What is the area of the book?",
        "6",
    ),
    (
        "A rectangle is four times as long as it is wide. Its perimeter is 100 feet. What is its "
        "length?",
        "40",
    ),
    (
        "The perimeter of a rectangle is 50 cm. Its length is 5 cm more than its width. Find the "
        "length.",
        "15",
    ),
    ("The width of a rectangular field is 20 m and its perimeter is 100 m. Find its area.", "600"),
    ("A rectangular pool is 20 feet by 10 feet. What is its perimeter?", "60"),
    ("What is the area of a 6 foot by 8 foot rug?", "48"),
    ("The area of a rug is 24 square feet and it is 6 feet long. What is its perimeter?", "20"),
    (
        "A room is 8 feet long and 3 feet wide. Carpet costs $2 per square foot. How much will it"
        " cost to carpet the room?",
        "48",
    ),
    (
        "A room is 8 feet long and 3 feet wide. Ida uses 2 tiles per square foot. How many tiles "
        "does she use?",
        "48",
    ),
    (
        "A room is 8 feet long and 3 feet wide. Paint costs $2 per square foot. How much will it "
        "cost to paint the walls?",
        None,
    ),
    (
        "A room is 8 feet long and 3 feet wide. How many square feet of paper are needed to cover"
        " the walls?",
        None,
    ),
    (
        "A garden is 8 meters long and 3 meters wide. How many meters of fence are needed to go "
        "around it twice?",
        None,
    ),
    (
        "A garden is 8 meters long and 3 meters wide. How many meters of fence are needed to go "
        "around the pond?",
        None,
    ),
    (
        "A garden is 8 meters long and 3 meters wide. It has a gate 1 meter wide. How much "
        "fencing is needed to enclose the garden?",
        None,
    ),
    (
        "A field is 50 meters long and 40 meters wide. Ida ran across the field 3 times. How "
        "far did she run?",
        None,
    ),
    (
        "A field is 50 meters long and 40 meters wide. Ida ran halfway around the field 3 "
        "times. How far did she run?",
        None,
    ),
    ("Each side of a table is 9 cm. Find its perimeter.", None),
    ("A pentagon has a side of 9 cm. Find its perimeter.", None),
    ("A triangle has sides of 13 cm and 17 cm. What is its perimeter?", None),
    (
        "A rug is 3 feet long and 6 feet wide. A mat is 2 feet long and 4 feet wide. What is the "
        "area?",
        None,
    ),
    (
        "A lawn is 9 m long and 6 m wide. A pond in the lawn is 2 m long and 1 m wide. What is "
        "the area of the grass?",
        None,
    ),
    (
        "A lawn is 9 m long and 6 m wide. Ida makes it 2 m longer. What is the area of the lawn?",
        None,
    ),
    ("A sail is in the shape of a triangle. It is 4 m long and 3 m wide. What is its area?", None),
    ("A table is round. It is 4 m long and 4 m wide. What is its area?", None),
    ("A ball has a radius of 3 cm. What is its volume? Use 3.14 for pi.", None),
]

RATIOS = [
    (
        "The ratio of red beads to blue beads in a jar is 2:7. There are 81 beads in all. How "
        "many are red?",
        "18",
    ),
    (
        "The ratio of red beads to blue beads is 2:7. There are 14 red beads. How many beads are "
        "there in all?",
        "63",
    ),
    (
        "The ratio of red beads to blue beads is 2:7. There are 14 red beads. How many more blue "
        "beads than red beads are there?",
        "35",
    ),
    (
        "The ratio of boys to girls in a class is 3:4. There are 28 students in the class. How "
        "many girls are there?",
        "16",
    ),
    (
        "The ratio of boys to girls in a class is 3:4. There are 14 teachers. How many girls are "
        "there?",
        None,
    ),
    ("The ratio of boys to girls in a class is 3:4. 12 boys left. How many girls left?", None),
    (
        "The ratio of boys to girls in a class is 3:4. There are 12 boys. How many teachers are "
        "there in all?",
        None,
    ),
    ("The ratio of boys to girls is 3:4. There are 12 tall boys. How many girls are there?", None),
    ("The ratio of boys to girls is 3:4. There are 12 boys. How many tall girls are there?", None),
    ("The ratio of boys to girls is 3:4. 12 more boys come. How many girls are there?", None),
    (
        "A jar has red, blue and green beads. The ratio of red beads to blue beads is 2:7. There "
        "are 81 beads in all. How many are red?",
        None,
    ),
    (
        "Cats and dogs at a shelter are in the ratio 5:6. There are 88 animals. How many are dogs?",
        "48",
    ),
    (
        "A mix uses sand and cement in the ratio 3:8. If Ida pours in 12 cups of sand, how many "
        "cups of cement should she add?",
        "32",
    ),
    (
        "Rob picked plums and figs in the ratio of 4:3. He had 36 plums. How many figs did he "
        "have?",
        "27",
    ),
    (
        "A team's ratio of wins to losses was 5:2. If they lost 8 games, how many games did they "
        "play?",
        "28",
    ),
    (
        "A team's ratio of wins to losses was 5:2. If they won 10 games, how many games did they "
        "lose?",
        "4",
    ),
    (
        "Ida won 15 times. The ratio of Ida's wins to Rob's wins is 5:3. How many times did Rob"
        " win?",
        "9",
    ),
    (
        "A desk costs $54 more than a stool. The ratio of the price of a desk to the price of a"
        " stool is 3:1. How much does a desk cost?",
        "81",
    ),
    (
        "A poll found the ratio of people who like tea to people who like milk was 4:7. If 36 "
        "people like tea, how many people like milk?",
        "63",
    ),
    (
        "Ida read 40 pages. The ratio of pages she read to pages she still had left was 8:5. "
        "How many pages did she have total?",
        "65",
    ),
    (
        "Ida spent 28 hours swimming. Her ratio of time swimming to running was 4:1. How many "
        "hours did she spend running?",
        "7",
    ),
    ("Ida and Rob share $60 in the ratio 2:3. How much does Rob get?", "36"),
    ("The ages of Ida and Rob are in the ratio 2:3. Ida is 10 years old. How old is Rob?", "15"),
    (
        "The ratio of Ida's age to Rob's age is 2:3. Rob is 6 years older than Ida. How old is "
        "Rob?",
        "18",
    ),
    (
        "The ratio of Ida's age to Rob's age is 2:3. In 4 years Ida will be 10 years old. How old"
        " is Rob?",
        "9",
    ),
    (
        "The ratio of pens to pads on Monday was 2:3. On Tuesday there were 10 pens. How many "
        "pads were there on Monday?",
        None,
    ),
    ("The ratio of pens to pads is 2:3. Ida has 10 pens. How many pads does Rob have?", None),
    (
        "The ratio of pens to pads is 2:3. There are 10 boxes of pens. How many pads are there?",
        None,
    ),
    ("The ratio of pens to pads is 2:3. Pens cost $10. How much do pads cost?", None),
    (
        "The ratio of red beads to all the beads is 2:7. There are 14 beads in all. How many red "
        "beads are there?",
        "4",
    ),
    (
        "The ratio of red beads to the total number of beads is 2:7. There are 14 beads. How many"
        " red beads are there?",
        "4",
    ),
    (
        "The ratio of Ida's pens to Rob's pads is 2:3. Ida has 10 pens. How many pads does Ida "
        "have?",
        None,
    ),
    ("The ratio of pens to pads is 2:3. Ida has 10 pens. How many more pads does she need?", None),
    ("The ratio of pens to pads is 2:3. Ida has 10 pens. How many more pads will she buy?", None),
    (
        "The ratio of pens to pads on Monday was 2:3. On Tuesday there were 10 pens. How many "
        "pads were there on Tuesday?",
        None,
    ),
]


@pytest.mark.parametrize(("text", "answer"), [*SHAPES, *RATIOS])
def test_answer_or_refusal(text, answer):
    assert solve(text).answer == answer
