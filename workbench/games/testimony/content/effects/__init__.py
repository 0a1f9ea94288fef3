"""Effects: rules that a designer writes in words, on a card, a counter or a difficulty."""
