"""What a derivation must pass before its value is an answer. A check can only refuse."""
