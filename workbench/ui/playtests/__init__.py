"""The page that playtesters see, and the page of their results."""
