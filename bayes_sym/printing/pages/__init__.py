"""What a page says, in blocks that know nothing of any format."""
