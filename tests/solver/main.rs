mod analysis;
mod brute_force;
mod hints;
mod positions;
