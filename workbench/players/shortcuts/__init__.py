"""Rules of thumb that go by the screen alone: what they read, how they play, and how they are learned."""
