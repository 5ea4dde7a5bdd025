"""A party and a stand-in model that play the real engine for as long as a benchmark likes."""
