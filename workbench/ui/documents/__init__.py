"""HTML files that open offline: reports and printable sheets."""
