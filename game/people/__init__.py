"""What people think of each character, and what they will and will not say."""
