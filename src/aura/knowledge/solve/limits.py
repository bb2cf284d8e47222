"""Limits on the work that one problem may take."""

from aura.limits import Limit

SEARCH_STEPS = Limit("steps in the search for equations", 1_500)
TERMS = Limit("amounts in one sum", 40)
