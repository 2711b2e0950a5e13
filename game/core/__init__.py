"""What all three games share: cells, colours, random numbers and ticks."""
