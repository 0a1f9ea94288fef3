"""The riddles pages: the kitchen, its X-ray, the authoring desks and the charts."""
