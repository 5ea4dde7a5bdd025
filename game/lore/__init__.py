"""What is known of a world beyond its places and people, and when it comes up."""
