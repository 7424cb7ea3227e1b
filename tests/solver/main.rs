mod analysis;
mod brute_force;
mod guesses;
mod hints;
mod positions;
