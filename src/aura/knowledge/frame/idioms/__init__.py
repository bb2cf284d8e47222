"""Turns of phrase that say what plainer words say: "is equal to" is "is"."""
