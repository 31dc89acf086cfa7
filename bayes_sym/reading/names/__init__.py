"""What each name in a file means, which only the whole file shows."""
