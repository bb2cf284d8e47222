"""From a ProblemFrame to an exact answer with its derivation, or to a refusal."""
