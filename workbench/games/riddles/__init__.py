"""Kitchen riddles: read a customer's order, build the plate, and serve it before time runs out."""
