"""The served app: its pages, links, visitors and server."""
