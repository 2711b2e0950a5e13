"""One room played alone, for medals: what it asks, how a try is judged, and its par. Private."""
