"""What a store holds, and what a file would add to it."""
