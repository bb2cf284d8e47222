"""Each organ turns one kind of relation into equations. None of them sees any text."""
