"""From English prose to a ProblemFrame: typed quantities and the relations between them."""
