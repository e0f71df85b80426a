"""What texts say of each topic, and the counts of it."""
